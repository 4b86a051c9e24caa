// Gradient boosting of oblivious trees under the logistic loss, in the form that kernels/assembly/markup/forest.ts runs.
import { LEVELS, SCORE_UNIT, TREE_BYTES, TREE_DEPTH } from '../../kernels/assembly/markup/shared.js';
import { seededRandom, shuffled } from '../../learn/random.js';
import type { Label } from './labels.js';

export interface Example extends Label {
  readonly features: Uint8Array;
}

const LEAVES = 2 ** TREE_DEPTH;
const RATE = 0.12;
/** Added to a leaf's curvature, so that a few pages cannot make a rule. */
const DAMPING = 20;
/** Each tree sees this share of the features, and about this many examples, drawn by the size of their gradients. */
const [FEATURE_SHARE, DRAWN] = [0.3, 5000];

interface Draw {
  readonly rows: number[];
  readonly slopes: number[];
  readonly curvatures: number[];
  readonly leaves: Uint8Array;
}

/** The threshold on one feature that gains most, over all the leaves so far. */
function bestSplit(column: Uint8Array, { rows, slopes, curvatures, leaves }: Draw, leafCount: number) {
  const sums = new Float64Array(2 * LEVELS * leafCount);
  for (let at = 0; at < rows.length; at++) {
    const bin = 2 * (leaves[at] * LEVELS + column[rows[at]]);
    sums[bin] += slopes[at];
    sums[bin + 1] += curvatures[at];
  }
  const gains = new Float64Array(LEVELS);
  for (let first = 0; first < sums.length; first += 2 * LEVELS) {
    const last = first + 2 * LEVELS - 2;
    for (let bin = first + 2; bin <= last + 1; bin++) sums[bin] += sums[bin - 2];
    for (let bin = first; bin <= last; bin += 2) {
      const above = (sums[last] - sums[bin]) ** 2 / (sums[last + 1] - sums[bin + 1] + DAMPING);
      gains[(bin - first) / 2] += sums[bin] ** 2 / (sums[bin + 1] + DAMPING) + above;
    }
  }
  const gain = Math.max(...gains);
  return { gain, threshold: gains.indexOf(gain) };
}

export function boost(examples: readonly Example[], trees: number): Buffer {
  const random = seededRandom(1);
  const count = examples.length;
  const columns = Array.from(examples[0].features, (_, feature) =>
    new Uint8Array(count).map((_, row) => examples[row].features[feature]),
  );
  const targets = Float64Array.from(examples, ({ target }) => target);
  const weights = Float64Array.from(examples, ({ weight }) => weight);
  const odds = new Float64Array(count).fill(1);
  const [slopes, curvatures] = [new Float64Array(count), new Float64Array(count)];
  const forest = Buffer.alloc(trees * TREE_BYTES);

  for (let tree = 0; tree < forest.length; tree += TREE_BYTES) {
    let total = 0;
    for (let row = 0; row < count; row++) {
      const probability = odds[row] / (1 + odds[row]);
      slopes[row] = weights[row] * (targets[row] - probability);
      curvatures[row] = weights[row] * probability * (1 - probability);
      total += Math.abs(slopes[row]) + curvatures[row];
    }
    const draw: Draw = { rows: [], slopes: [], curvatures: [], leaves: new Uint8Array(count) };
    for (let row = 0, due = random(); row < count; row++) {
      const chance = Math.min(1, (DRAWN * (Math.abs(slopes[row]) + curvatures[row])) / total);
      if ((due -= chance) > 0) continue;
      due += 1;
      draw.rows.push(row);
      draw.slopes.push(slopes[row] / chance);
      draw.curvatures.push(curvatures[row] / chance);
    }

    const leaves = new Uint8Array(count);
    for (let depth = 0; depth < TREE_DEPTH; depth++) {
      const { feature, threshold } = shuffled(columns.keys(), random)
        .slice(0, FEATURE_SHARE * columns.length)
        .map((feature) => ({ feature, ...bestSplit(columns[feature], draw, 1 << depth) }))
        .reduce((best, split) => (split.gain > best.gain ? split : best));
      forest[tree + depth] = feature;
      forest[tree + TREE_DEPTH + depth] = threshold;
      const column = columns[feature];
      for (let row = 0; row < count; row++) leaves[row] |= ((threshold - column[row]) >>> 31) << depth;
      draw.rows.forEach((row, at) => (draw.leaves[at] = leaves[row]));
    }

    const [slope, curvature] = [new Float64Array(LEAVES), new Float64Array(LEAVES).fill(DAMPING)];
    for (let row = 0; row < count; row++) {
      slope[leaves[row]] += slopes[row];
      curvature[leaves[row]] += curvatures[row];
    }
    const steps = Int8Array.from(slope, (sum, leaf) =>
      Math.max(-127, Math.min(127, Math.round((RATE * SCORE_UNIT * sum) / curvature[leaf]))),
    );
    forest.set(steps, tree + 2 * TREE_DEPTH);
    const factors = Float64Array.from(steps, (step) => Math.exp(step / SCORE_UNIT));
    for (let row = 0; row < count; row++) odds[row] *= factors[leaves[row]];
  }
  return forest;
}
