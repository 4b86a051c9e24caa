// Kernels that take a cell or a row at a time.

/** eˣ = 2ⁿ · eʳ with |r| ≤ ½ ln 2, and eʳ by its series: within 3 parts in a million. x is kept to ±60. */
function exp(x: v128): v128 {
  x = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-60)), f32x4.splat(60));
  // Adding 1.5 · 2²³ rounds to a whole number, and leaves it in the low bits; 127 more is the exponent's bias.
  const rounder = f32x4.splat(12582912 + 127);
  const rounded = f32x4.add(f32x4.mul(x, f32x4.splat(Mathf.LOG2E)), rounder);
  const r = f32x4.sub(x, f32x4.mul(f32x4.sub(rounded, rounder), f32x4.splat(Mathf.LN2)));
  let series = f32x4.add(f32x4.mul(r, f32x4.splat(1.0 / 120)), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  return f32x4.mul(series, i32x4.shl(rounded, 23));
}

/** σ(x) − ½ = ½ − 1 / (1 + eˣ) */
export function activate(cells: usize, length: usize): void {
  const one = f32x4.splat(1);
  for (let at = cells; at < cells + length; at += 16) {
    v128.store(at, f32x4.sub(f32x4.splat(0.5), f32x4.div(one, f32x4.add(one, exp(v128.load(at))))));
  }
}

export function softmax(row: usize, stride: usize, columns: u32, sum: f32): void {
  const end = row + stride;
  for (let at = row + columns * 4; at < end; at += 4) store<f32>(at, -Infinity);
  let tops = v128.load(row);
  for (let at = row; at < end; at += 16) tops = f32x4.pmax(tops, v128.load(at));
  tops = f32x4.pmax(tops, v128.shuffle<f32>(tops, tops, 2, 3, 0, 1));
  tops = f32x4.pmax(tops, v128.shuffle<f32>(tops, tops, 1, 0, 3, 2));
  let totals = f32x4.splat(0);
  for (let at = row; at < end; at += 16) {
    const power = exp(f32x4.sub(v128.load(at), tops));
    v128.store(at, power);
    totals = f32x4.add(totals, power);
  }
  totals = f32x4.add(totals, v128.shuffle<f32>(totals, totals, 2, 3, 0, 1));
  totals = f32x4.add(totals, v128.shuffle<f32>(totals, totals, 1, 0, 3, 2));
  const factor = f32x4.div(f32x4.splat(sum), totals);
  for (let at = row; at < end; at += 16) v128.store(at, f32x4.mul(factor, v128.load(at)));
}

/** Fills `cells` with copies of `row`. */
export function repeat(cells: usize, length: usize, row: usize, stride: usize): void {
  for (let at = cells; at < cells + length; at += stride) memory.copy(at, row, stride);
}

/** Subtracts `other`, again and again if it is shorter. */
export function subtract(cells: usize, length: usize, other: usize, otherLength: usize): void {
  for (let start = cells; start < cells + length; start += otherLength) {
    for (let at: usize = 0; at < otherLength; at += 16) {
      v128.store(start + at, f32x4.sub(v128.load(start + at), v128.load(other + at)));
    }
  }
}

/** The draw that gpu.js's `Math.random` makes for a cell (O'Neill's PCG), so that both back ends sample alike. */
function draw(seed: u32, cell: u32): f32 {
  let state = (seed + cell * 2654435769) * 747796405 + 2891336453;
  state = state * 747796405 + 2891336453;
  const word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737;
  return <f32>(((word >> 22) ^ word) >> 8) / 16777216;
}

export function sample(states: usize, means: usize, length: usize, seed: u32): void {
  for (let at: usize = 0; at < length; at += 4) {
    const on = draw(seed, <u32>(at >> 2)) < load<f32>(means + at) + 0.5;
    store<f32>(states + at, <f32>(<i32>on) - 0.5);
  }
}

export function backpropagate(errors: usize, means: usize, length: usize): void {
  for (let at: usize = 0; at < length; at += 16) {
    const mean = v128.load(means + at);
    v128.store(errors + at, f32x4.mul(v128.load(errors + at), f32x4.sub(f32x4.splat(0.25), f32x4.mul(mean, mean))));
  }
}

export function descend(
  values: usize,
  gradients: usize,
  moments: usize,
  length: usize,
  stride: usize,
  meanMemory: f32,
  squareMemory: f32,
  rate: f32,
  epsilon: f32,
  shrink: f32,
): void {
  // Without it, the moments of a word that is never seen decay into subnormal numbers, which are very slow.
  const floor = f32x4.splat(1e-16);
  const meanGain = f32x4.splat(1 - meanMemory);
  const squareGain = f32x4.splat(1 - squareMemory);
  const rates = f32x4.splat(rate);
  const epsilons = f32x4.splat(epsilon);
  const shrinks = f32x4.splat(shrink);
  for (let row: usize = 0; row < length; row += stride) {
    const means = moments + row;
    const squares = means + stride;
    for (let at = row; at < row + stride; at += 16) {
      const gradient = f32x4.add(v128.load(gradients + at), floor);
      let mean = v128.load(means + at);
      let square = v128.load(squares + at);
      mean = f32x4.add(mean, f32x4.mul(meanGain, f32x4.sub(gradient, mean)));
      square = f32x4.add(square, f32x4.mul(squareGain, f32x4.sub(f32x4.mul(gradient, gradient), square)));
      const move = f32x4.div(f32x4.mul(rates, mean), f32x4.add(f32x4.sqrt(square), epsilons));
      v128.store(means + at, mean);
      v128.store(squares + at, square);
      v128.store(values + at, f32x4.sub(f32x4.mul(shrinks, v128.load(values + at)), move));
    }
  }
}
