import type { SparseVector } from '../schemas/page.js';
import { fieldOf, type Field } from './features/fields.js';
import type { TermCounter } from './features/terms.js';
import { indexOfMax } from './lesson.js';

/** A word of a page, or in brackets a field whose terms are not words, and what it adds to the log odds of the label. */
export interface Evidence {
  readonly word: string;
  readonly weight: number;
}

const WORD_FIELDS = new Set<Field>([
  'words',
  'headings',
  'opening',
  'introduction',
  'closing',
  'anchors',
  'address words',
]);
const MOST_EVIDENCE = 12;

/** The columns that each word of a page has, over all its fields. */
export function columnsByWord(counter: TermCounter, columnOf: ReadonlyMap<number, number>): Map<string, Set<number>> {
  const columns = new Map<string, Set<number>>();
  counter.bag().terms.forEach((term, position) => {
    const column = columnOf.get(term);
    if (column === undefined) return;
    const word = WORD_FIELDS.has(fieldOf(term)) ? counter.spell(position) : `[${fieldOf(term)}]`;
    columns.set(word, (columns.get(word) ?? new Set<number>()).add(column));
  });
  return columns;
}

function logOdds(probabilities: Float32Array, label: number): number {
  const against = probabilities.reduce((total, probability, other) => total + (other === label ? 0 : probability), 0);
  return Math.log((probabilities[label] + Number.MIN_VALUE) / Math.max(against, 2 ** -149));
}

/**
 * The words that speak most for a page's label. Each is weighed by judging the page again without it, which follows it
 * through the network as well as the SVM.
 */
export async function weighWords(
  vector: SparseVector,
  words: ReadonlyMap<string, ReadonlySet<number>>,
  judge: (vectors: readonly SparseVector[]) => Promise<Float32Array[]>,
): Promise<Evidence[]> {
  const { indices, values } = vector;
  const lacking = [...words.values()].map((columns) => ({
    indices: indices.filter((column) => !columns.has(column)),
    values: values.filter((_, at) => !columns.has(indices[at])),
  }));
  const [whole, ...without] = await judge([vector, ...lacking]);
  const label = indexOfMax(whole);
  return [...words.keys()]
    .map((word, at) => ({ word, weight: logOdds(whole, label) - logOdds(without[at], label) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_EVIDENCE);
}
