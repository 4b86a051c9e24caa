// Products of a sparse vector with a matrix that has a row of `width` floats, a multiple of four, for each column.

export const heapBase = __heap_base;

/** scores = Σᵢ values[i] · matrix[indices[i]] */
export function multiply(matrix: usize, width: u32, indices: usize, values: usize, length: u32, scores: usize): void {
  const stride = width * 4;
  for (let lane: u32 = 0; lane < stride; lane += 16) {
    let sum = f32x4.splat(0);
    for (let at: u32 = 0; at < length * 4; at += 4) {
      const row = v128.load(matrix + load<u32>(indices + at) * stride + lane);
      sum = f32x4.add(sum, f32x4.mul(row, v128.load32_splat(values + at)));
    }
    v128.store(scores + lane, sum);
  }
}

/** matrix[indices[i]] += rates[indices[i]] · values[i] · steps */
export function add(
  matrix: usize,
  width: u32,
  indices: usize,
  values: usize,
  length: u32,
  steps: usize,
  rates: usize,
): void {
  const stride = width * 4;
  for (let lane: u32 = 0; lane < stride; lane += 16) {
    const step = v128.load(steps + lane);
    if (!v128.any_true(step)) continue;
    for (let at: u32 = 0; at < length * 4; at += 4) {
      const index = load<u32>(indices + at);
      const value = f32x4.splat(load<f32>(rates + index * 4) * load<f32>(values + at));
      const row = matrix + index * stride + lane;
      v128.store(row, f32x4.add(v128.load(row), f32x4.mul(step, value)));
    }
  }
}
