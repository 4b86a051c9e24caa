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

/** A copy of a vector that lacks the entries at some positions. */
function lacking({ indices, values }: SparseVector, positions: readonly number[]): SparseVector {
  const copy = { indices: indices.slice(), values: values.slice() };
  for (const at of positions.toSorted((a, b) => b - a)) {
    copy.indices.copyWithin(at, at + 1);
    copy.values.copyWithin(at, at + 1);
  }
  const length = indices.length - positions.length;
  return { indices: copy.indices.subarray(0, length), values: copy.values.subarray(0, length) };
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
  const positionOf = new Map(Array.from(vector.indices, (column, at) => [column, at]));
  const variants = Array.from(words.values(), (columns) =>
    lacking(
      vector,
      [...columns].flatMap((column) => positionOf.get(column) ?? []),
    ),
  );
  const [whole, ...without] = await judge([vector, ...variants]);
  const label = indexOfMax(whole);
  return [...words.keys()]
    .map((word, at) => ({ word, weight: logOdds(whole, label) - logOdds(without[at], label) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_EVIDENCE);
}
