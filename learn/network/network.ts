import type { Weighting } from '../compute/compute.js';

/** outputs = σ(inputs · weights + biases) − ½: the means of binary units whose states are ±½. */
export interface Layer {
  readonly inputs: number;
  readonly outputs: number;
  /** A row of `outputs` for each input. */
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

/** A belief network as plain data. It reads the first `layers[0].inputs` dimensions of a sparse vector. */
export interface Network {
  readonly weighting: Weighting;
  readonly layers: readonly Layer[];
}

/** The network of a model that has none: every page's concepts are empty. */
export const NO_NETWORK: Network = { weighting: { kind: 'boolean' }, layers: [] };

const USUAL_WORDS = 256;

/** The multiplications that encoding a usual page takes. The first layer reads only the rows of the page's words. */
export const workOf = ({ layers }: Network): number =>
  layers.reduce((work, { inputs, outputs }, depth) => work + (depth === 0 ? USUAL_WORDS : inputs) * outputs, 0);
