/**
 * A linear-chain conditional random field (Lafferty, McCallum and Pereira, 2001). A labelling y of a chain scores
 * Σₜ (Σ_f w[f, yₜ] + w[yₜ₋₁, yₜ]) over the features f at each position t, and is as probable as e^score.
 */
import { minimize } from './minimize.js';

export interface Crf {
  readonly labels: number;
  /** Rows of a weight a label: first a row for each label that may come before, and then a row a feature. */
  readonly weights: Float64Array;
}

export type LabelSet = readonly number[];

export interface Chain {
  /** The features that hold at each position. */
  readonly features: readonly (readonly number[])[];
  /** The labels that each position can have. */
  readonly possible: readonly LabelSet[];
}

export interface Example extends Chain {
  /** Those of the possible labels that may be the true one. More than one leaves the position partly unlabelled. */
  readonly truth: readonly LabelSet[];
}

/** Most labels are all but ruled out at most positions, and their share of the gradient is not worth adding. */
const NEGLIGIBLE = 1e-6;

/**
 * The forward and backward sums over a chain's labellings, rescaled at each position so that none overflows. Chains are
 * short and many, so one lattice serves them in turn.
 */
export class Lattice {
  readonly #labels: number;
  /** e^w for each transition. */
  readonly #steps: Float64Array;
  #possible: Chain['possible'] = [];
  /** e^score, over the position's scale. Like the next two, it has a row a position and a column a label. */
  #factors = new Float64Array();
  #forward = new Float64Array();
  #backward = new Float64Array();

  constructor(private readonly crf: Crf) {
    this.#labels = crf.labels;
    this.#steps = crf.weights.subarray(0, crf.labels ** 2).map(Math.exp);
  }

  /** Takes up a chain, and gives the logarithm of the sum of e^score over its labellings. */
  solve({ features, possible }: Chain): number {
    const size = possible.length * this.#labels;
    if (this.#factors.length < size) {
      [this.#factors, this.#forward, this.#backward] = [0, 1, 2].map(() => new Float64Array(2 * size));
    }
    this.#possible = possible;
    let logSum = 0;
    for (let at = 0; at < possible.length; at++) logSum += this.#score(at, features[at]) + this.#advance(at);
    for (let at = possible.length - 1; at >= 0; at--) this.#retreat(at);
    return logSum;
  }

  /** The probability that the positions from `start` on have these labels. It is 0 for a path that leaves the chain. */
  probability(start: number, path: readonly number[]): number {
    const labels = this.#labels;
    if (!path.every((label, step) => this.#possible[start + step]?.includes(label))) return 0;
    let product = this.#forward[start * labels + path[0]];
    for (let step = 1; step < path.length; step++) {
      product *=
        this.#steps[path[step - 1] * labels + path[step]] * this.#factors[(start + step) * labels + path[step]];
    }
    return product * this.#backward[(start + path.length - 1) * labels + path[path.length - 1]];
  }

  /** Adds `sign` times the expected number of times that each weight is used at a position. */
  addExpected(at: number, features: readonly number[], sign: number, counts: Float64Array): void {
    const labels = this.#labels;
    const row = at * labels;
    for (const label of this.#possible[at]) {
      const share = this.#forward[row + label] * this.#backward[row + label];
      if (share < NEGLIGIBLE) continue;
      for (const feature of features) counts[(labels + feature) * labels + label] += sign * share;
      if (at === 0) continue;
      const onward = sign * this.#factors[row + label] * this.#backward[row + label];
      for (const from of this.#possible[at - 1]) {
        counts[from * labels + label] +=
          this.#forward[row - labels + from] * this.#steps[from * labels + label] * onward;
      }
    }
  }

  /** Sets a position's factors relative to its highest score, which it gives. */
  #score(at: number, features: readonly number[]): number {
    const { labels, weights } = this.crf;
    const factors = this.#factors;
    let highest = -Infinity;
    for (const label of this.#possible[at]) {
      let score = 0;
      for (const feature of features) score += weights[(labels + feature) * labels + label];
      factors[at * labels + label] = score;
      if (score > highest) highest = score;
    }
    for (const label of this.#possible[at])
      factors[at * labels + label] = Math.exp(factors[at * labels + label] - highest);
    return highest;
  }

  /** Gives the logarithm of the position's scale. */
  #advance(at: number): number {
    const labels = this.#labels;
    const row = at * labels;
    let scale = 0;
    for (const label of this.#possible[at]) {
      let arriving = 0;
      if (at === 0) arriving = 1;
      else
        for (const from of this.#possible[at - 1])
          arriving += this.#forward[row - labels + from] * this.#steps[from * labels + label];
      scale += this.#forward[row + label] = arriving * this.#factors[row + label];
    }
    for (const label of this.#possible[at]) {
      this.#factors[row + label] /= scale;
      this.#forward[row + label] /= scale;
    }
    return Math.log(scale);
  }

  #retreat(at: number): void {
    const labels = this.#labels;
    const next = (at + 1) * labels;
    for (const label of this.#possible[at]) {
      let leaving = 0;
      if (at === this.#possible.length - 1) leaving = 1;
      else
        for (const to of this.#possible[at + 1])
          leaving += this.#steps[label * labels + to] * this.#factors[next + to] * this.#backward[next + to];
      this.#backward[at * labels + label] = leaving;
    }
  }
}

/** −Σ log P(a labelling that may be true) + penalty · ‖w‖² / 2. Its gradient is added to `gradient`. */
export function loss(crf: Crf, examples: readonly Example[], penalty: number, gradient: Float64Array): number {
  const lattice = new Lattice(crf);
  const account = (chain: Chain, sign: number): number => {
    const logSum = lattice.solve(chain);
    for (let at = 0; at < chain.features.length; at++) lattice.addExpected(at, chain.features[at], sign, gradient);
    return sign * logSum;
  };
  let sum = 0;
  for (const { features, possible, truth } of examples) {
    sum += account({ features, possible }, 1) + account({ features, possible: truth }, -1);
  }
  const { weights } = crf;
  for (let at = 0; at < weights.length; at++) {
    sum += (penalty * weights[at] * weights[at]) / 2;
    gradient[at] += penalty * weights[at];
  }
  // A step so long that a sum overflowed is no descent.
  return Number.isFinite(sum) ? sum : Infinity;
}

/** The most probable weights under a Gaussian prior, sought from those of `start`. */
export function fitCrf(start: Crf, examples: readonly Example[], penalty: number, steps?: number): Crf {
  const { labels } = start;
  const objective = (weights: Float64Array, gradient: Float64Array): number =>
    loss({ labels, weights }, examples, penalty, gradient);
  return { labels, weights: minimize(objective, start.weights, steps) };
}
