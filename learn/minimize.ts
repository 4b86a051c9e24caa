/** A smooth function's value at a point. It adds its gradient there to `gradient`, which starts at zero. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const MEMORY = 8;
const MAX_STEPS = 200;
const TOLERANCE = 1e-7;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function plus(a: Float64Array, times: number, b: Float64Array): Float64Array {
  const sum = new Float64Array(a.length);
  for (let at = 0; at < a.length; at++) sum[at] = a[at] + times * b[at];
  return sum;
}

interface Correction {
  readonly move: Float64Array;
  /** How the gradient changed over the move. */
  readonly change: Float64Array;
}

/** The gradient times the inverse Hessian that the corrections imply. */
function newtonStep(gradient: Float64Array, corrections: readonly Correction[]): Float64Array {
  const last = corrections.at(-1);
  if (!last) {
    const length = Math.max(1, Math.sqrt(dot(gradient, gradient)));
    return gradient.map((value) => value / length);
  }
  const scale = dot(last.move, last.change) / dot(last.change, last.change);
  const recurse = (vector: Float64Array, depth: number): Float64Array => {
    if (depth < 0) return vector.map((value) => value * scale);
    const { move, change } = corrections[depth];
    const curvature = dot(move, change);
    const along = dot(move, vector) / curvature;
    const inner = recurse(plus(vector, -along, change), depth - 1);
    return plus(inner, along - dot(change, inner) / curvature, move);
  };
  return recurse(gradient, corrections.length - 1);
}

/** The minimum of a convex function, or a local one of any other, by L-BFGS with a backtracking line search. */
export function minimize(objective: Objective, start: Float64Array, steps = MAX_STEPS): Float64Array {
  const evaluate = (point: Float64Array): { point: Float64Array; value: number; gradient: Float64Array } => {
    const gradient = new Float64Array(point.length);
    return { point, value: objective(point, gradient), gradient };
  };
  let corrections: Correction[] = [];
  let here = evaluate(start);
  for (let step = 0; step < steps; step++) {
    const direction = newtonStep(here.gradient, corrections);
    const slope = dot(direction, here.gradient);
    if (!(slope > TOLERANCE * Math.max(1, Math.abs(here.value)))) break;
    let length = 1;
    let next = evaluate(plus(here.point, -length, direction));
    while (next.value > here.value - 1e-4 * length * slope)
      next = evaluate(plus(here.point, -(length /= 2), direction));
    const correction = { move: plus(next.point, -1, here.point), change: plus(next.gradient, -1, here.gradient) };
    if (dot(correction.move, correction.change) > 0) corrections = [...corrections.slice(1 - MEMORY), correction];
    here = next;
  }
  return here.point;
}
