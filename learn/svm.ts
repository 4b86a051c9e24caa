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
}

const MAX_PASSES = 100;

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
  const { points, labels, costs, classes, importance } = problem;
  const concepts = points[0].concepts.length;
  const machine = new LinearMachine({ classes, terms: importance.length - 1 - concepts, concepts });
  machine.rates.set(importance);
  const alphas = new Float32Array(points.length * classes);
  const lengths = points.map((point) => squaredLength(point, importance));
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
  return machine.hyperplanes();
}
