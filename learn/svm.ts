import { LinearMachine, type Point } from './linear.js';
import { shuffled, type Random } from './random.js';

export interface SvmProblem {
  readonly points: readonly Point[];
  /** Each point's class. */
  readonly labels: readonly number[];
  /** Each point's C: what its margin error costs. */
  readonly costs: readonly number[];
  readonly classes: number;
  readonly terms: number;
}

const MAX_PASSES = 200;

function squaredLength(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum;
}

/**
 * A linear SVM for each class against the rest: min ½‖w‖² + Σᵢ Cᵢ max(0, 1 − yᵢ w·xᵢ)², with the bias a part of w.
 * It is solved by coordinate descent on the dual, until no projected gradient is above `tolerance`.
 */
export function trainSvm(
  { points, labels, costs, classes, terms }: SvmProblem,
  random: Random,
  tolerance = 0.05,
): LinearMachine {
  const machine = new LinearMachine({ classes, terms, concepts: points[0].concepts.length });
  const alphas = new Float32Array(points.length * classes);
  const lengths = points.map(({ vector, concepts }) => 1 + squaredLength(vector.values) + squaredLength(concepts));
  const steps = new Float32Array(classes);
  for (let pass = 0, worst = Infinity; pass < MAX_PASSES && worst > tolerance; pass++) {
    worst = 0;
    for (const point of shuffled(points.keys(), random)) {
      const scores = machine.score(points[point]);
      const ridge = 1 / (2 * costs[point]);
      for (let label = 0; label < classes; label++) {
        const sign = label === labels[point] ? 1 : -1;
        const alpha = alphas[point * classes + label];
        const gradient = sign * scores[label] - 1 + ridge * alpha;
        const next = Math.max(0, alpha - gradient / (lengths[point] + ridge));
        if (alpha > 0 || gradient < 0) worst = Math.max(worst, Math.abs(gradient));
        alphas[point * classes + label] = next;
        steps[label] = sign * (next - alpha);
      }
      machine.move(steps);
    }
  }
  return machine;
}
