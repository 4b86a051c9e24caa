import { loadKernel } from '../../kernels/load.js';
import type { SparseVector } from '../../schemas/page.js';
import { layOut } from '../arena.js';
import { FIELDS, type FeatureSettings } from './fields.js';
import { MAX_TERMS, type Bag } from './terms.js';
import type { Vocabulary } from './vocabulary.js';

interface FeatureKernel {
  readonly heapBase: WebAssembly.Global;
  readonly countWeights: WebAssembly.Global;
  readonly fieldWeights: WebAssembly.Global;
  index(terms: number, weights: number, size: number, table: number, buckets: number): void;
  weigh(terms: number, counts: number, length: number, indices: number, values: number): number;
}

const COUNTS = 256;
const WORTH: Record<FeatureSettings['frequency'], (count: number) => number> = {
  raw: (count) => count,
  logarithmic: (count) => 1 + Math.log(count),
  boolean: () => 1,
};

export type Vectorizer = (bag: Bag) => SparseVector;

/** Makes the function that gives a bag of terms its vector, with a column for each term of the vocabulary. */
export function vectorizer(vocabulary: Vocabulary, { fields, frequency }: FeatureSettings): Vectorizer {
  const kernel = loadKernel<FeatureKernel>('features');
  const size = vocabulary.terms.length;
  const buckets = 2 ** Math.ceil(Math.log2(size / 4 + 1));
  const at = layOut(kernel, {
    vocabulary: size * 4,
    weights: (size + 1) * 4,
    table: buckets * 64,
    terms: MAX_TERMS * 4,
    counts: MAX_TERMS * 2,
    indices: MAX_TERMS * 4,
    values: (MAX_TERMS + 3) * 4,
  });
  const { buffer } = kernel.memory;
  new Uint32Array(buffer, at.vocabulary).set(vocabulary.terms);
  new Float32Array(buffer, at.weights).fill(vocabulary.unknownWeight, 0, 1).set(vocabulary.weights, 1);
  new Float32Array(buffer, kernel.countWeights.value as number).set(
    Array.from({ length: COUNTS }, (_, count) => WORTH[frequency](count)),
  );
  new Float32Array(buffer, kernel.fieldWeights.value as number).set(
    FIELDS.map((field) => fields[field] ?? 0),
    1,
  );
  kernel.index(at.vocabulary, at.weights, size, at.table, buckets);

  const terms = new Uint32Array(buffer, at.terms, MAX_TERMS);
  const counts = new Uint16Array(buffer, at.counts, MAX_TERMS);
  const indices = new Uint32Array(buffer, at.indices, MAX_TERMS);
  const values = new Float32Array(buffer, at.values, MAX_TERMS);
  return (bag) => {
    terms.set(bag.terms);
    counts.set(bag.counts);
    const known = kernel.weigh(at.terms, at.counts, bag.terms.length, at.indices, at.values);
    if (frequency === 'boolean') values.fill(1, 0, known);
    return { indices: indices.slice(0, known), values: values.slice(0, known) };
  };
}
