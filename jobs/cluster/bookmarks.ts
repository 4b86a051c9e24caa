import { LEASE_MS } from '../../runtime/kafka/group.js';
import { partitionsOf, Places, type Place } from '../../runtime/kafka/places.js';
import { feedbackTopicOf } from '../../runtime/kafka/wiring.js';
import type { Live } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';

/** What a partition's owner leaves for its successor, beside its offset in the topic of wants. */
export interface Handover {
  /** The latest run whose failed requests it has let wait again. */
  readonly run: string;
  /** The number of the latest order to forget that it has carried out. */
  readonly forgotten: number;
  /** It may still be fetching. */
  readonly isOpen: boolean;
}

/** A frontier's places in the wants, the live scores and the capture, as its group's offsets. */
export class Bookmarks {
  readonly #places: Places;
  readonly #committed = new Places();
  /** One for each partition that has had an owner. */
  readonly predecessors: readonly Handover[];

  private constructor(
    private readonly crawl: ClusterCrawl,
    private readonly live: Live,
    places: readonly Place[],
  ) {
    const feedback = feedbackTopicOf(crawl.layout, live.id);
    // After an adoption, the frontier is scored anew from the start.
    this.#places = new Places(
      places.map((place) =>
        place.topic === feedback && place.note !== String(live.adoption) ? { ...place, offset: 0 } : place,
      ),
    );
    this.predecessors = places.flatMap(({ topic, note }) =>
      topic === crawl.layout.wants && note ? (JSON.parse(note) as Handover) : [],
    );
  }

  static async of(crawl: ClusterCrawl, group: string, partitions: readonly number[], live: Live): Promise<Bookmarks> {
    const { layout, offsets } = crawl;
    const topics = [layout.wants, feedbackTopicOf(layout, live.id), layout.capture];
    return new Bookmarks(crawl, live, await offsets.resumptions(group, partitionsOf(topics, partitions)));
  }

  get inCapture(): Place[] {
    return this.#places.all.filter(({ topic }) => topic === this.crawl.layout.capture);
  }

  get inMail(): Place[] {
    return this.#places.all.filter(({ topic }) => topic !== this.crawl.layout.capture);
  }

  get committed(): Place[] {
    return this.#committed.all;
  }

  /** How long from now a predecessor may go on asking its hosts. Nothing, if there never was one. */
  get overlapMs(): number | undefined {
    if (this.predecessors.length === 0) return undefined;
    return this.predecessors.some(({ isOpen }) => isOpen) ? LEASE_MS : 0;
  }

  advance(places: readonly Place[]): void {
    this.#places.set(places);
  }

  /** Those that have changed since this was last called, ready to be committed. */
  moved(handover: Handover): Place[] {
    const { wants, capture } = this.crawl.layout;
    const notes = { [wants]: JSON.stringify(handover), [capture]: '' };
    const moved = this.#places.all
      .map((place) => ({ ...place, note: notes[place.topic] ?? String(this.live.adoption) }))
      .filter(
        (place) =>
          place.offset !== this.#committed.get(place)?.offset || place.note !== this.#committed.get(place)?.note,
      );
    this.#committed.set(moved);
    return moved;
  }
}
