import type { Page, SparseVector } from '../schemas/page.js';

/** Where the network runs. `auto` takes a GPU only where a hardware adapter is there and faster. */
export type Device = 'auto' | 'cpu' | 'gpu';

/** What a model knows, which is all that is needed to settle a topic. */
export interface Coverage {
  readonly labels: readonly string[];
  /** ISO 639 codes of the languages that it can judge. */
  readonly languages: readonly string[];
}

/** A topic model, ready to run. Its three steps are the tokenize, encode and classify stages. */
export interface Model extends Coverage {
  vectorize(page: Page): SparseVector;
  /** Each page's concepts. They do not depend on what else is in the batch. */
  encode(vectors: readonly SparseVector[]): Promise<readonly Float32Array[]>;
  /** A probability for each of `labels`. */
  decide(vector: SparseVector, concepts: Float32Array): Float32Array;
}
