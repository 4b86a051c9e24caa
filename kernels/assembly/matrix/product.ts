// The dense product, after Goto and van de Geijn: blocks of the factors are packed so that the innermost loop reads
// consecutive memory, and keeps a 4×8 tile of the result in registers.

const BLOCK_DEPTH: u32 = 256;
const BLOCK_COLUMNS: u32 = 256;

/** 4 rows of the left factor, a column after a column. It stays in the first-level cache. */
const strip = memory.data(BLOCK_DEPTH * 16, 64);
/** A block of the right factor, as panels of 8 columns. It stays in the second-level cache. */
const panels = memory.data(BLOCK_DEPTH * BLOCK_COLUMNS * 4, 64);

/** The 4 floats that lie `step` apart from `at`. */
function gather(at: usize, step: u32): v128 {
  if (step == 4) return v128.load(at);
  const two = v128.load_lane<f32>(at + step, v128.load_zero<f32>(at), 1);
  return v128.load_lane<f32>(at + 3 * step, v128.load_lane<f32>(at + 2 * step, two, 2), 3);
}

function packStrip(left: usize, rowStep: u32, depthStep: u32, depth: u32, scale: f32): void {
  const factor = f32x4.splat(scale);
  for (let to = strip; to < strip + depth * 16; to += 16, left += depthStep) {
    v128.store(to, f32x4.mul(factor, gather(left, rowStep)));
  }
}

function packPanels(right: usize, depthStep: u32, columnStep: u32, depth: u32, columns: u32): void {
  let to = panels;
  for (let column: u32 = 0; column < columns; column += 8) {
    let from = right + column * columnStep;
    for (const end = to + depth * 32; to < end; to += 32, from += depthStep) {
      v128.store(to, gather(from, columnStep));
      v128.store(to, gather(from + 4 * columnStep, columnStep), 16);
    }
  }
}

function addTile(row0: usize, stride: u32, panel: usize, depth: u32): void {
  const row1 = row0 + stride;
  const row2 = row1 + stride;
  const row3 = row2 + stride;
  let low0 = v128.load(row0);
  let low1 = v128.load(row1);
  let low2 = v128.load(row2);
  let low3 = v128.load(row3);
  let high0 = v128.load(row0, 16);
  let high1 = v128.load(row1, 16);
  let high2 = v128.load(row2, 16);
  let high3 = v128.load(row3, 16);
  const end = strip + depth * 16;
  let at = strip;
  do {
    const low = v128.load(panel);
    const high = v128.load(panel, 16);
    let factor = v128.load_splat<f32>(at);
    low0 = f32x4.add(low0, f32x4.mul(factor, low));
    high0 = f32x4.add(high0, f32x4.mul(factor, high));
    factor = v128.load_splat<f32>(at, 4);
    low1 = f32x4.add(low1, f32x4.mul(factor, low));
    high1 = f32x4.add(high1, f32x4.mul(factor, high));
    factor = v128.load_splat<f32>(at, 8);
    low2 = f32x4.add(low2, f32x4.mul(factor, low));
    high2 = f32x4.add(high2, f32x4.mul(factor, high));
    factor = v128.load_splat<f32>(at, 12);
    low3 = f32x4.add(low3, f32x4.mul(factor, low));
    high3 = f32x4.add(high3, f32x4.mul(factor, high));
    panel += 32;
    at += 16;
  } while (at < end);
  v128.store(row0, low0);
  v128.store(row1, low1);
  v128.store(row2, low2);
  v128.store(row3, low3);
  v128.store(row0, high0, 16);
  v128.store(row1, high1, 16);
  v128.store(row2, high2, 16);
  v128.store(row3, high3, 16);
}

/**
 * result += scale · left · right. A factor's two steps are the distances between its rows and between its columns, so
 * swapping them transposes it. Each cell is summed in order of depth, whatever the other rows are.
 */
export function addProduct(
  result: usize,
  stride: u32,
  rows: u32,
  columns: u32,
  depth: u32,
  scale: f32,
  left: usize,
  leftRowStep: u32,
  leftColumnStep: u32,
  right: usize,
  rightRowStep: u32,
  rightColumnStep: u32,
): void {
  for (let first: u32 = 0; first < columns; first += BLOCK_COLUMNS) {
    const width = min(BLOCK_COLUMNS, columns - first);
    for (let level: u32 = 0; level < depth; level += BLOCK_DEPTH) {
      const height = min(BLOCK_DEPTH, depth - level);
      packPanels(right + level * rightRowStep + first * rightColumnStep, rightRowStep, rightColumnStep, height, width);
      for (let row: u32 = 0; row < rows; row += 4) {
        packStrip(left + row * leftRowStep + level * leftColumnStep, leftRowStep, leftColumnStep, height, scale);
        for (let column: u32 = 0; column < width; column += 8) {
          addTile(result + row * stride + (first + column) * 4, stride, panels + column * height * 4, height);
        }
      }
    }
  }
}
