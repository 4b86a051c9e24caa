/** What a model changes, counted a page at a time in bounded memory. */
import type { Evidence } from '../../learn/explain.js';
import { isInFocus, relevanceOf } from '../../learn/judge.js';
import type { Focus } from '../../schemas/focus.js';
import type { Labels } from '../../store/labels.js';
import type { Row } from '../../store/search-index.js';

/** What one model made of a page. */
export type Opinion = Pick<Row, 'label' | 'relevance' | 'outcome' | 'probabilities'>;
export type Subject = Pick<Row, 'id' | 'url' | 'title' | 'position'>;

export interface Flip extends Subject {
  readonly before: Omit<Opinion, 'probabilities'>;
  readonly after: Omit<Opinion, 'probabilities'>;
  /** The words that speak most for the new label. A user's own classifier gives none. */
  readonly words: readonly Evidence[];
}

/** How a model's own opinion agrees with a person's labels. A share with nothing to count is null. */
export interface Agreement {
  readonly labelled: number;
  readonly precision: number | null;
  readonly recall: number | null;
}

export interface Changes {
  /** How many pages differ in their label, and in their outcome. */
  readonly labels: number;
  readonly verdicts: number;
  /** How many became relevant, and how many ceased to be. */
  readonly gained: number;
  readonly lost: number;
  readonly byLabel: Readonly<Record<string, { readonly before: number; readonly after: number }>>;
  /** Of the pages gained and lost, those whose relevance moved most. */
  readonly flips: readonly Flip[];
  /** Null if no page has a label. */
  readonly agreement: { readonly before: Agreement; readonly after: Agreement } | null;
}

const MOST_FLIPS = 10;

class Confusion {
  #labelled = 0;
  #wanted = 0;
  #taken = 0;
  #right = 0;

  constructor(private readonly focus: Focus) {}

  add({ probabilities }: Opinion, label: string): void {
    const isTaken = relevanceOf(probabilities, this.focus) >= this.focus.minRelevance;
    const isWanted = isInFocus(this.focus, label);
    this.#labelled++;
    this.#wanted += Number(isWanted);
    this.#taken += Number(isTaken);
    this.#right += Number(isTaken && isWanted);
  }

  get agreement(): Agreement {
    const share = (whole: number): number | null => (whole > 0 ? this.#right / whole : null);
    return { labelled: this.#labelled, precision: share(this.#taken), recall: share(this.#wanted) };
  }
}

/** Only these pages' labels count, as in `status`. A listing or a page in another language has one that means little. */
const isJudged = ({ outcome }: Opinion): boolean => outcome === 'relevant' || outcome === 'off-topic';
const swingOf = ({ before, after }: Flip): number => Math.abs((after.relevance ?? 0) - (before.relevance ?? 0));
const briefly = ({ label, relevance, outcome }: Opinion): Flip['before'] => ({ label, relevance, outcome });

export class ChangeCounter {
  readonly #counts = { labels: 0, verdicts: 0, gained: 0, lost: 0 };
  readonly #byLabel = new Map<string, { before: number; after: number }>();
  readonly #confusions: { before: Confusion; after: Confusion };
  readonly #truth: ReadonlyMap<string, string>;
  #flips: Flip[] = [];

  constructor(before: Focus, after: Focus, labels: Labels) {
    this.#confusions = { before: new Confusion(before), after: new Confusion(after) };
    this.#truth = new Map(labels.all().map(({ id, label }) => [id, label]));
  }

  /** Gives whether the page is, so far, among the flips. */
  add({ id, url, title, position }: Subject, opinions: { readonly before: Opinion; readonly after: Opinion }): boolean {
    const { before, after } = opinions;
    const truth = this.#truth.get(id);
    for (const side of ['before', 'after'] as const) {
      const { label } = opinions[side];
      if (label === null) continue;
      if (truth !== undefined) this.#confusions[side].add(opinions[side], truth);
      if (!isJudged(opinions[side])) continue;
      if (!this.#byLabel.has(label)) this.#byLabel.set(label, { before: 0, after: 0 });
      this.#byLabel.get(label)![side]++;
    }
    if (isJudged(before) && isJudged(after) && before.label !== after.label) this.#counts.labels++;
    if (before.outcome === after.outcome) return false;
    this.#counts.verdicts++;
    if (before.outcome !== 'relevant' && after.outcome !== 'relevant') return false;
    this.#counts[after.outcome === 'relevant' ? 'gained' : 'lost']++;
    const flip = { id, url, title, position, before: briefly(before), after: briefly(after), words: [] };
    this.#flips = [...this.#flips, flip].sort((a, b) => swingOf(b) - swingOf(a)).slice(0, MOST_FLIPS);
    return this.#flips.includes(flip);
  }

  get changes(): Changes {
    const [before, after] = [this.#confusions.before.agreement, this.#confusions.after.agreement];
    return {
      ...this.#counts,
      byLabel: Object.fromEntries([...this.#byLabel].sort(([, a], [, b]) => b.after - a.after)),
      flips: this.#flips,
      agreement: after.labelled > 0 ? { before, after } : null,
    };
  }
}
