/** What a person said that pages are. Labels are kept on the shelf, a document a page, and overrule every model. */
import { DowserError } from '../schemas/errors.js';
import type { Shelf } from './shelf.js';

const KIND = 'labels';
const VERSION = 1;
/** Listing more than this takes longer than asking for each page of a batch. */
const FEW = 200;

export interface Label {
  /** The page's id. */
  readonly id: string;
  readonly url: string;
  readonly label: string;
  /** ISO 8601, in UTC. */
  readonly labelledAt: string;
}

export class Labels {
  #areMany = false;

  constructor(private readonly shelf: Shelf) {}

  of(id: string): Label | undefined {
    const stored = this.shelf.get(KIND, id);
    if (!stored) return undefined;
    const { version, url, label, labelledAt } = JSON.parse(new TextDecoder().decode(stored)) as Label & {
      version: number;
    };
    if (version > VERSION)
      throw new DowserError(`The label of ${url} was written by a newer Dowser. Upgrade to read it.`);
    return { id, url, label, labelledAt };
  }

  /** As `of`, for the pages of one batch. Most crawls have few labels or none, so one look at the shelf serves them all. */
  forBatch(): Pick<Labels, 'of'> {
    if (this.#areMany) return this;
    const labelled = new Set(this.shelf.names(KIND));
    this.#areMany = labelled.size > FEW;
    return { of: (id) => (labelled.has(id) ? this.of(id) : undefined) };
  }

  /** The oldest first. */
  all(): Label[] {
    const labels = this.shelf.names(KIND).flatMap((id) => this.of(id) ?? []);
    return labels.sort((a, b) => a.labelledAt.localeCompare(b.labelledAt));
  }

  set({ id, url }: Pick<Label, 'id' | 'url'>, label: string): Promise<void> {
    const stored = { version: VERSION, url, label, labelledAt: new Date().toISOString() };
    return this.shelf.put(KIND, id, `${JSON.stringify(stored)}\n`);
  }

  async copyTo(shelf: Shelf): Promise<void> {
    for (const id of this.shelf.names(KIND)) {
      const stored = this.shelf.get(KIND, id);
      if (stored) await shelf.put(KIND, id, stored);
    }
  }

  remove(id: string): Promise<void> {
    return this.shelf.remove(KIND, id);
  }
}
