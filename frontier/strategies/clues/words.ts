/** Clues from what the crawl has learned of words. Each table has a few numbers a word, and words may share a place. */
import { countIn, wordIn } from '../../../learn/links/words.js';
import type { Clue } from '../predictor.js';

const PLACES = 2 ** 16;
const placeOf = (word: number): number => word & (PLACES - 1);

interface Mentions {
  /** Three numbers a word: its log counts summed over relevant pages, and over all; and the relevant pages that have it. */
  readonly table: Float32Array;
  pages: number;
  relevant: number;
}

/** Once this many pages of its kind, relevant or not, have been counted, only one in a few more is. */
const SAMPLING = { after: 400, every: 8 };
const LOG_COUNTS = Float32Array.from({ length: 32 }, (_, count) => Math.log2(1 + count));

/** Whether the anchor's words belong to the text of the relevant pages so far, and whether those dwell on them. */
export const mentions: Clue<Mentions> = {
  name: 'mentions',
  measures: ['mentioned', 'dwelt on'],
  start: () => ({ table: new Float32Array(3 * PLACES), pages: 0, relevant: 0 }),
  measure(values, _, { best }, { table, pages, relevant }) {
    const { words } = best.naming;
    const usual = (relevant + 1) / (pages + 3);
    let lift = 0;
    let least = words.length > 0 ? Infinity : 0;
    for (let word = 0; word < words.length; word++) {
      const at = 3 * placeOf(words[word]);
      lift += Math.log((table[at] + 1) / (table[at + 1] * usual + 1));
      least = Math.min(least, table[at] / (table[at + 2] + 0.5));
    }
    values[0] = lift / Math.sqrt(words.length || 1);
    values[1] = least;
  },
  observe({ page: { relevance, key }, scored }, _, memory) {
    const ofItsKind = relevance >= 0.5 ? memory.relevant : memory.pages - memory.relevant;
    if (!scored || (ofItsKind > SAMPLING.after && key % SAMPLING.every > 0)) return;
    const { table } = memory;
    const { words } = scored;
    memory.pages++;
    memory.relevant += relevance;
    for (let word = 0; word < words.length; word++) {
      const at = 3 * placeOf(wordIn(words[word]));
      const weight = LOG_COUNTS[countIn(words[word])];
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
  let sum = 0;
  let trust = 1;
  for (let word = 0; word < words.length; word++) {
    const at = 2 * placeOf(words[word]);
    const share = 1 / (table[at + 1] + PATIENCE);
    sum += share * table[at];
    trust += share * table[at + 1];
  }
  return (3 * sum) / Math.sqrt(trust);
}

function note(words: readonly number[], table: Float32Array, surprise: number): void {
  for (const word of words) {
    table[2 * placeOf(word)] += surprise;
    table[2 * placeOf(word) + 1]++;
  }
}

/** How links with these words have turned out. */
export const experience: Clue<Surprises> = {
  name: 'experience',
  measures: PARTS.map((part) => `tried ${part}`),
  start: () => Object.fromEntries(PARTS.map((part) => [part, new Float32Array(2 * PLACES)])) as Surprises,
  measure(values, _, { best, each }, tables) {
    let context = 0;
    for (let at = 0; at < each.length; at++) context += liftOf(each[at].context, tables.context);
    values[0] = liftOf(best.naming.words, tables.anchor);
    values[1] = context / each.length;
    values[2] = liftOf(best.naming.endings, tables.endings);
  },
  observe(_, reading, tables, surprise) {
    if (!reading) return;
    note(reading.best.naming.words, tables.anchor, surprise);
    note(reading.best.context, tables.context, surprise);
    note(reading.best.naming.endings, tables.endings, surprise);
  },
};
