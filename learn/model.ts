import type { Page, SparseVector } from '../schemas/page.js';
import { calibrate, type Calibration } from './calibration.js';
import { countTerms, type FeatureSettings } from './features/fields.js';
import { vectorizer } from './features/vectorizer.js';
import type { Vocabulary } from './features/vocabulary.js';
import { LinearMachine, type Hyperplanes } from './linear.js';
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
  vectorize(page: Page): SparseVector;
  /** Each page's concepts. They do not depend on what else is in the batch. */
  encode(vectors: readonly SparseVector[]): Promise<readonly Float32Array[]>;
  /** A probability for each of `labels`. */
  decide(vector: SparseVector, concepts: Float32Array): Float32Array;
}

/** All that a model's file holds. */
export interface ModelParameters extends Coverage {
  readonly features: FeatureSettings;
  readonly vocabulary: Vocabulary;
  readonly network: Network;
  readonly hyperplanes: Hyperplanes;
  readonly calibration: Calibration;
  /** How it was made. */
  readonly origin: Readonly<Record<string, unknown>>;
}

export async function openModel(parameters: ModelParameters, device: Device): Promise<Model> {
  const { labels, languages, features, vocabulary, network, hyperplanes, calibration } = parameters;
  const weigh = vectorizer(vocabulary, features);
  const encoder = await openEncoder(network, device);
  const machine = new LinearMachine(hyperplanes);
  return {
    labels,
    languages,
    vectorize: (page) => weigh(countTerms(page, features).bag()),
    encode: (vectors) => encoder.encode(vectors),
    decide: (vector, concepts) => calibrate(machine.score({ vector, concepts }), calibration),
  };
}
