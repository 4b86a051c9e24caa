/** What the control topic says of a crawl. Each document has one writer at a time, and every process reads them all. */
import { filter, type Observable } from 'rxjs';
import type { Division } from '../../runtime/kafka/layout.js';
import type { TopicShelf } from '../../runtime/kafka/topic-shelf.js';
import type { Forgotten } from '../../schemas/forgotten.js';
import type { Generation } from '../../store/folder.js';
import type { IndexServer } from '../../store/index-address.js';
import { Documents } from './documents.js';
import type { SharedOptions } from './shared-options.js';

/** Version 1 has no stages of the user's own, so its workers would leave them out. */
export const CLUSTER_VERSION = 2;
/** The kind of the documents that are models' files, each named for its generation. */
export const MODELS = 'cluster-models';

export interface Setup extends Division {
  readonly version: number;
  /** Without one, the indexes are in the folder in which the crawl was begun. */
  readonly index?: IndexServer;
  /** The highest number that a generation has had. */
  readonly numbered: number;
}

export interface Live {
  readonly id: number;
  readonly previous: number | null;
  /** Counts the times that the pointer has moved. After each, the frontier takes all the live scores again. */
  readonly adoption: number;
  /** The run in which it moved. Until that is over, the previous generation is kept up too. */
  readonly during?: string;
}

/** One `crawl` command's settings. They hold until the next. */
export interface Run {
  readonly id: string;
  readonly startedAt: number;
  readonly options: SharedOptions;
}

export class Catalog {
  readonly setup: Documents<Setup>;
  readonly generations: Documents<Generation>;
  readonly live: Documents<Live>;
  /** The spare generations that are to catch up with the capture. */
  readonly building: Documents<number>;
  readonly run: Documents<Run>;
  /** The run that is paused. */
  readonly paused: Documents<string>;
  /** By rising numbers. */
  readonly forgotten: Documents<Forgotten>;
  readonly changes: Observable<unknown>;

  constructor(shelf: TopicShelf) {
    this.setup = new Documents(shelf, 'cluster-setup');
    this.generations = new Documents(shelf, 'cluster-generations');
    this.live = new Documents(shelf, 'cluster-live');
    this.building = new Documents(shelf, 'cluster-building');
    this.run = new Documents(shelf, 'cluster-run');
    this.paused = new Documents(shelf, 'cluster-paused');
    this.forgotten = new Documents(shelf, 'cluster-forgotten');
    this.changes = shelf.changes.pipe(filter((kind) => kind.startsWith('cluster-')));
  }

  get isPaused(): boolean {
    const paused = this.paused.get();
    return paused !== undefined && paused === this.run.get()?.id;
  }

  /** The generations that must have every page before the run may end, the live one first. */
  get following(): Generation[] {
    const live = this.live.get();
    const keepsPrevious = live?.during !== undefined && live.during === this.run.get()?.id;
    return this.#numbered([live?.id, keepsPrevious ? live.previous : null]);
  }

  /** The generations whose stages run. */
  get active(): Generation[] {
    return this.#numbered([...this.following.map(({ id }) => id), ...this.building.all()]);
  }

  #numbered(ids: readonly (number | null | undefined)[]): Generation[] {
    return [...new Set(ids)].flatMap((id) => (id && this.generations.get(id)) || []);
  }
}
