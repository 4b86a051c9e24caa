// Products with one sparse vector, given as `count` indices and as many values.

/**
 * Drops the entries at or beyond `width`, and returns how many are left. Their values become `scale` each, or with a
 * `sum` above 0, are scaled to add up to `scale` · `sum`.
 */
export function weigh(indices: usize, values: usize, count: u32, width: u32, sum: f32, scale: f32): u32 {
  let end: usize = 0;
  for (let at: usize = 0; at < count * 4; at += 4) {
    const index = load<u32>(indices + at);
    store<u32>(indices + end, index);
    store<f32>(values + end, load<f32>(values + at));
    end += (<usize>(index < width)) << 2;
  }
  let total: f32 = 0;
  for (let at: usize = 0; at < end; at += 4) total += load<f32>(values + at);
  const factor: f32 = total > 0 ? (scale * sum) / total : 0;
  for (let at: usize = 0; at < end; at += 4) store<f32>(values + at, sum > 0 ? factor * load<f32>(values + at) : scale);
  return <u32>(end >> 2);
}

function addScaled(target: usize, source: usize, length: usize, factor: v128): void {
  for (let at: usize = 0; at < length; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(factor, v128.load(source + at))));
  }
}

/** row += vector · matrix. Four of the matrix's rows are read at once, so that their cache misses overlap. */
export function addSparseProduct(
  row: usize,
  matrix: usize,
  stride: u32,
  indices: usize,
  values: usize,
  count: u32,
): void {
  for (; count >= 4; count -= 4, indices += 16, values += 16) {
    const a = matrix + load<u32>(indices) * stride;
    const b = matrix + load<u32>(indices, 4) * stride;
    const c = matrix + load<u32>(indices, 8) * stride;
    const d = matrix + load<u32>(indices, 12) * stride;
    const timesA = v128.load_splat<f32>(values);
    const timesB = v128.load_splat<f32>(values, 4);
    const timesC = v128.load_splat<f32>(values, 8);
    const timesD = v128.load_splat<f32>(values, 12);
    // The first of these passes asks for every cache line of the rows, in a quarter of the instructions.
    for (let quarter: usize = 0; quarter < 64; quarter += 16) {
      for (let at = quarter; at < stride; at += 64) {
        const ab = f32x4.add(f32x4.mul(timesA, v128.load(a + at)), f32x4.mul(timesB, v128.load(b + at)));
        const cd = f32x4.add(f32x4.mul(timesC, v128.load(c + at)), f32x4.mul(timesD, v128.load(d + at)));
        v128.store(row + at, f32x4.add(v128.load(row + at), f32x4.add(ab, cd)));
      }
    }
  }
  for (; count > 0; count--, indices += 4, values += 4) {
    addScaled(row, matrix + load<u32>(indices) * stride, stride, v128.load_splat<f32>(values));
  }
}

/** matrix += vectorᵀ · row */
export function addSparseOuterProduct(
  matrix: usize,
  row: usize,
  stride: u32,
  indices: usize,
  values: usize,
  count: u32,
): void {
  for (let at: usize = 0; at < count * 4; at += 4) {
    addScaled(matrix + load<u32>(indices + at) * stride, row, stride, v128.load_splat<f32>(values + at));
  }
}
