/** Clues from what the crawl has learned of words. Each table has a few numbers a word, and words may share a place. */
import { countIn, wordIn } from '../../../learn/links/words.js';
import type { Clue } from '../predictor.js';
import { meanOf } from '../reading.js';

const PLACES = 2 ** 16;
const placeOf = (word: number): number => word & (PLACES - 1);

interface Mentions {
  /** Three numbers a word: its log counts summed over relevant pages, and over all; and the relevant pages that have it. */
  readonly table: Float32Array;
  pages: number;
  relevant: number;
}

const LOG_COUNTS = Float32Array.from({ length: 32 }, (_, count) => Math.log2(1 + count));

/** Whether the anchor's words belong to the text of the relevant pages so far, and whether those dwell on them. */
export const mentions: Clue<Mentions> = {
  name: 'mentions',
  measures: ['mentioned', 'dwelt on'],
  start: () => ({ table: new Float32Array(3 * PLACES), pages: 0, relevant: 0 }),
  measure(_, [{ anchor }], { table, pages, relevant }) {
    const usual = (relevant + 1) / (pages + 3);
    let [lift, least] = [0, anchor.length > 0 ? Infinity : 0];
    for (const word of anchor) {
      const at = 3 * placeOf(word);
      lift += Math.log((table[at] + 1) / (table[at + 1] * usual + 1));
      least = Math.min(least, table[at] / (table[at + 2] + 0.5));
    }
    return [lift / Math.sqrt(anchor.length || 1), least];
  },
  observe({ page: { relevance }, scored }, _, memory) {
    if (!scored) return;
    const { table } = memory;
    memory.pages++;
    memory.relevant += relevance;
    for (const counted of scored.words) {
      const [at, weight] = [3 * placeOf(wordIn(counted)), LOG_COUNTS[countIn(counted)]];
      table[at] += relevance * weight;
      table[at + 1] += weight;
      table[at + 2] += relevance;
    }
  },
};

/** Two numbers a word: the summed surprise of the links that had it, and their number. */
type Surprises = Record<'anchor' | 'context' | 'endings', Float32Array>;

const PARTS = ['anchor', 'context', 'endings'] as const;
/** A word counts for half once it has been in this many links. */
const PATIENCE = 2;

function liftOf(words: readonly number[], table: Float32Array): number {
  let [sum, trust] = [0, 1];
  for (const word of words) {
    const at = 2 * placeOf(word);
    sum += table[at] / (table[at + 1] + PATIENCE);
    trust += table[at + 1] / (table[at + 1] + PATIENCE);
  }
  return (3 * sum) / Math.sqrt(trust);
}

/** How links with these words have turned out. */
export const experience: Clue<Surprises> = {
  name: 'experience',
  measures: PARTS.map((part) => `tried ${part}`),
  start: () => Object.fromEntries(PARTS.map((part) => [part, new Float32Array(2 * PLACES)])) as Surprises,
  measure: (_, readings, tables) => [
    liftOf(readings[0].anchor, tables.anchor),
    meanOf(readings, ({ context }) => liftOf(context, tables.context)),
    liftOf(readings[0].endings, tables.endings),
  ],
  observe(_, [best], tables, surprise) {
    for (const part of best ? PARTS : []) {
      for (const word of best[part]) {
        tables[part][2 * placeOf(word)] += surprise;
        tables[part][2 * placeOf(word) + 1]++;
      }
    }
  },
};
