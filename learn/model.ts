import type { Page, SparseVector } from '../schemas/page.js';
import { columnsByWord, weighWords, type Evidence } from './explain.js';
import { isAddressTerm, type FeatureSettings } from './features/fields.js';
import { bagOf, countTerms } from './features/page-terms.js';
import type { Bag } from './features/terms.js';
import { vectorizer } from './features/vectorizer.js';
import type { Vocabulary } from './features/vocabulary.js';
import { openHead, type Head } from './head.js';
import { openEncoder } from './network/encoder.js';
import type { Network } from './network/network.js';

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
  /** Models that are given the same `counted` for a page count its terms once, if they read alike. */
  vectorize(page: Page, counted?: Map<string, Bag>): SparseVector;
  /** Each page's concepts. They do not depend on what else is in the batch. */
  encode(vectors: readonly SparseVector[]): Promise<readonly Float32Array[]>;
  /** A probability for each of `labels`. */
  decide(vector: SparseVector, concepts: Float32Array): Float32Array;
  /** The words that speak most for the page's most probable label, strongest first. */
  explain(page: Page): Promise<Evidence[]>;
}

/** All that a model's file holds. */
export interface ModelParameters extends Coverage {
  readonly features: FeatureSettings;
  readonly vocabulary: Vocabulary;
  readonly network: Network;
  readonly head: Head;
  /** Where `head` has learned to lean on addresses, this one judges the pages that have none. */
  readonly headWithoutAddress?: Head;
  /** How the model was made. */
  readonly origin: Readonly<Record<string, unknown>>;
}

function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** The probabilities of each page. */
export async function judgeVectors(model: Model, vectors: readonly SparseVector[]): Promise<Float32Array[]> {
  return (await model.encode(vectors)).map((concepts, page) => model.decide(vectors[page], concepts));
}

export async function openModel(parameters: ModelParameters, device: Device): Promise<Model> {
  const { labels, languages, features, vocabulary, network, head, headWithoutAddress } = parameters;
  const weigh = vectorizer(vocabulary, features);
  const reading = JSON.stringify(features);
  const encoder = await openEncoder(network, device);
  const usualHead = lazy(() => openHead(head));
  const plainHead = headWithoutAddress ? lazy(() => openHead(headWithoutAddress)) : usualHead;
  const columnOf = lazy(() => new Map(Array.from(vocabulary.terms, (term, column) => [term, column])));
  // A page's address is counted last.
  const hasAddress = ({ indices }: SparseVector): boolean =>
    indices.length > 0 && isAddressTerm(vocabulary.terms[indices[indices.length - 1]]);

  const model: Model = {
    labels,
    languages,
    vectorize(page, counted) {
      if (!counted) return weigh(countTerms(page, features).bag());
      if (!counted.has(reading)) counted.set(reading, bagOf(page, features));
      return weigh(counted.get(reading)!);
    },
    encode: (vectors) => encoder.encode(vectors),
    decide: (vector, concepts) => (hasAddress(vector) ? usualHead : plainHead)()({ vector, concepts }),
    explain(page) {
      const counter = countTerms(page, features);
      return weighWords(weigh(counter.bag()), columnsByWord(counter, columnOf()), (vectors) =>
        judgeVectors(model, vectors),
      );
    },
  };
  return model;
}
