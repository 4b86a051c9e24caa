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
const NEGLIGIBLE = 1e-5;

/** The field, with e^w for each transition. */
interface Prepared extends Crf {
  readonly steps: Float64Array;
}

export const prepare = (crf: Crf): Prepared => ({
  ...crf,
  steps: crf.weights.subarray(0, crf.labels ** 2).map(Math.exp),
});

/** Each possible label's score at each position, transitions aside. */
function scoresOf({ labels, weights }: Crf, { features, possible }: Chain): number[] {
  const scores = new Array<number>(features.length * labels).fill(0);
  for (let at = 0; at < features.length; at++) {
    for (const label of possible[at]) {
      let score = 0;
      for (const feature of features[at]) score += weights[(labels + feature) * labels + label];
      scores[at * labels + label] = score;
    }
  }
  return scores;
}

/** The forward and backward sums over a chain's labellings, rescaled at each position so that none overflows. */
export class Lattice {
  /** The logarithm of the sum of e^score. */
  readonly logSum: number = 0;
  /** e^score, over the position's scale. */
  readonly #factors: number[];
  readonly #forward: number[];
  readonly #backward: number[];

  constructor(
    private readonly crf: Prepared,
    private readonly chain: Chain,
    scores = scoresOf(crf, chain),
  ) {
    const { labels, steps } = crf;
    const { possible } = chain;
    const [factors, forward, backward] = [scores.slice(), scores.slice(), scores.slice()];
    for (let at = 0, row = 0; at < possible.length; at++, row += labels) {
      let [highest, scale] = [-Infinity, 0];
      for (const label of possible[at]) highest = Math.max(highest, scores[row + label]);
      for (const label of possible[at]) {
        let arriving = at === 0 ? 1 : 0;
        if (at > 0)
          for (const from of possible[at - 1]) arriving += forward[row - labels + from] * steps[from * labels + label];
        factors[row + label] = Math.exp(scores[row + label] - highest);
        scale += forward[row + label] = arriving * factors[row + label];
      }
      for (const label of possible[at]) {
        factors[row + label] /= scale;
        forward[row + label] /= scale;
      }
      this.logSum += highest + Math.log(scale);
    }
    for (let at = possible.length - 1, next = possible.length * labels; at >= 0; at--, next -= labels) {
      for (const label of possible[at]) {
        let leaving = at === possible.length - 1 ? 1 : 0;
        for (const to of possible[at + 1] ?? [])
          leaving += steps[label * labels + to] * factors[next + to] * backward[next + to];
        backward[next - labels + label] = leaving;
      }
    }
    [this.#factors, this.#forward, this.#backward] = [factors, forward, backward];
  }

  /** The probability that the positions from `start` on have these labels. It is 0 for a path that leaves the chain. */
  probability(start: number, path: readonly number[]): number {
    const { labels, steps } = this.crf;
    if (!path.every((label, step) => this.chain.possible[start + step]?.includes(label))) return 0;
    let product = this.#forward[start * labels + path[0]];
    for (let step = 1; step < path.length; step++) {
      product *= steps[path[step - 1] * labels + path[step]] * this.#factors[(start + step) * labels + path[step]];
    }
    return product * this.#backward[(start + path.length - 1) * labels + path.at(-1)!];
  }

  /** Adds `sign` times the probability of each label at each position, and the expected count of each transition. */
  addExpected(sign: number, ofLabels: number[], ofTransitions: Float64Array): void {
    const { labels, steps } = this.crf;
    const { possible } = this.chain;
    for (let at = 0, row = 0; at < possible.length; at++, row += labels) {
      for (const label of possible[at]) {
        ofLabels[row + label] += sign * this.#forward[row + label] * this.#backward[row + label];
        if (at === 0) continue;
        const onward = sign * this.#factors[row + label] * this.#backward[row + label];
        for (const from of possible[at - 1]) {
          ofTransitions[from * labels + label] +=
            this.#forward[row - labels + from] * steps[from * labels + label] * onward;
        }
      }
    }
  }
}

/** −Σ log P(a labelling that may be true) + penalty · ‖w‖² / 2. Its gradient is added to `gradient`. */
export function loss(crf: Crf, examples: readonly Example[], penalty: number, gradient: Float64Array): number {
  const { labels, weights } = crf;
  const prepared = prepare(crf);
  let sum = 0;
  for (const example of examples) {
    const { features, possible, truth } = example;
    const scores = scoresOf(crf, example);
    const all = new Lattice(prepared, example, scores);
    const allowed = new Lattice(prepared, { features, possible: truth }, scores);
    sum += all.logSum - allowed.logSum;
    const excess = scores.fill(0);
    all.addExpected(1, excess, gradient);
    allowed.addExpected(-1, excess, gradient);
    for (let at = 0; at < features.length; at++) {
      const present = features[at];
      for (const label of possible[at]) {
        const [share, column] = [excess[at * labels + label], labels * labels + label];
        if (Math.abs(share) < NEGLIGIBLE) continue;
        for (let one = 0; one < present.length; one++) gradient[column + present[one] * labels] += share;
      }
    }
  }
  for (let at = 0; at < weights.length; at++) {
    sum += (penalty * weights[at] ** 2) / 2;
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
