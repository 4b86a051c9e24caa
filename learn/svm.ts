import { LinearMachine, type Hyperplanes, type Point } from './linear.js';
import { shuffled, type Random } from './random.js';

export interface SvmProblem {
  readonly points: readonly Point[];
  /** Each point's class. */
  readonly labels: readonly number[];
  /** Each point's C: what its margin error costs. */
  readonly costs: readonly number[];
  readonly classes: number;
  /**
   * A number d for each term, then each concept, and last the bias. The SVM is that of points whose coordinates are
   * scaled by √d, with hyperplanes that apply to the points as they are. At 0, a coordinate is left out.
   */
  readonly importance: Float32Array;
  /** The dual's variables: each point's α for each class. The search starts from them, and leaves its solution in them. */
  readonly alphas?: readonly Float32Array[];
}

/** No search takes more steps than this many passes over the points would. */
const MAX_PASSES = 100;
const MAX_SWEEPS = 20;

function squaredLength({ vector: { indices, values }, concepts }: Point, importance: Float32Array): number {
  const firstConcept = importance.length - 1 - concepts.length;
  let sum = importance[importance.length - 1];
  for (let at = 0; at < indices.length; at++) sum += importance[indices[at]] * values[at] * values[at];
  for (let at = 0; at < concepts.length; at++) sum += importance[firstConcept + at] * concepts[at] * concepts[at];
  return sum;
}

/**
 * A linear SVM for each class against the rest: min ½‖w‖² + Σᵢ Cᵢ max(0, 1 − yᵢ w·xᵢ)², with the bias a part of w.
 * It is solved by coordinate descent on the dual, until no projected gradient is above `tolerance`.
 */
export function trainSvm(problem: SvmProblem, random: Random, tolerance = 0.1): Hyperplanes {
  const { points, labels, costs, classes, importance, alphas = points.map(() => new Float32Array(classes)) } = problem;
  const concepts = points[0].concepts.length;
  const machine = new LinearMachine({ classes, terms: importance.length - 1 - concepts, concepts });
  machine.rates.set(importance);
  const lengths = points.map((point) => squaredLength(point, importance));
  const steps = new Float32Array(classes);
  const signOf = (point: number, label: number): number => (label === labels[point] ? 1 : -1);
  // w = Σᵢ αᵢ yᵢ xᵢ
  for (const [point, own] of alphas.entries()) {
    machine.load(points[point]);
    machine.move(own.map((alpha, label) => signOf(point, label) * alpha));
  }

  /** Moves a point's alphas to their best values, and tells whether they were further off than the tolerance. */
  function settle(point: number): boolean {
    const [scores, own] = [machine.score(points[point]), alphas[point]];
    const ridge = 1 / (2 * costs[point]);
    let worst = 0;
    for (let label = 0; label < classes; label++) {
      const sign = signOf(point, label);
      const alpha = own[label];
      const gradient = sign * scores[label] - 1 + ridge * alpha;
      if (alpha > 0 || gradient < 0) worst = Math.max(worst, Math.abs(gradient));
      own[label] = Math.max(0, alpha - gradient / (lengths[point] + ridge));
      steps[label] = sign * (own[label] - alpha);
    }
    machine.move(steps);
    return worst > tolerance;
  }

  let stepsLeft = MAX_PASSES * points.length;
  function sweep(some: Iterable<number>): number[] {
    const order = shuffled(some, random);
    stepsLeft -= order.length;
    return order.filter(settle);
  }
  while (stepsLeft > 0) {
    let unsettled = sweep(points.keys());
    if (unsettled.length === 0) break;
    // A few points, such as near copies with different labels, need most of the steps. They take them by themselves.
    for (let again = 0; again < MAX_SWEEPS && stepsLeft > 0; again++) unsettled = sweep(unsettled);
  }
  return machine.hyperplanes();
}
