import type { Matrix, ProductOptions } from '../compute.js';
import { EPILOGUE, epilogueSettings, quadsOf } from './epilogue.js';
import type { Launch, Shader } from './shader.js';

/**
 * How a workgroup shares out its part of the result. Each thread keeps `tall` blocks of 4×4 cells in registers.
 * Where the result is too small to occupy the device, `slices` threads each sum a part of the depth for the same cells.
 */
interface Tiling {
  readonly tall: number;
  /** The workgroup covers this many threads' cells from left to right, and `down` from top to bottom. */
  readonly across: number;
  readonly down: number;
  readonly slices: number;
  /** How many of those are neighbours, and so read one cache line of a factor whose rows run along the depth. */
  readonly adjacent: number;
}

type TilingName = keyof typeof TILINGS;

const TILINGS = {
  large: { tall: 2, across: 8, down: 4, slices: 4, adjacent: 1 },
  largeByTranspose: { tall: 2, across: 8, down: 4, slices: 4, adjacent: 4 },
  small: { tall: 2, across: 4, down: 2, slices: 32, adjacent: 1 },
  smallByTranspose: { tall: 2, across: 4, down: 2, slices: 32, adjacent: 4 },
  row: { tall: 1, across: 4, down: 1, slices: 64, adjacent: 1 },
} as const satisfies Record<string, Tiling>;

/** The fastest on an H100 for the shapes of the paper's network. */
function tilingFor({ rows, columns }: Matrix, { transpose }: ProductOptions): TilingName {
  if (rows === 1 && columns <= 1024) return 'row';
  const size = rows > 1 && rows * columns < 120_000 ? 'small' : 'large';
  return transpose === 'right' ? `${size}ByTranspose` : size;
}

/** A function that reads the 4×4 block of a factor at a row and a column of blocks. A WGSL column holds a row of it. */
const blockReader = (factor: string, transposed: boolean): string => /* wgsl */ `
fn ${factor}Block(row: u32, column: u32) -> mat4x4f {
  let stride = settings.${factor}Stride;
  let at = ${transposed ? '4 * column * stride + row' : '4 * row * stride + column'};
  let block = mat4x4f(${factor}[at], ${factor}[at + stride], ${factor}[at + 2 * stride], ${factor}[at + 3 * stride]);
  return ${transposed ? 'transpose(block)' : 'block'};
}`;

function sourceFor({ tall, across, down, slices, adjacent }: Tiling, transpose: ProductOptions['transpose']): string {
  // The blocks are spelled out, because an array indexed in a loop may be kept in memory and not in registers.
  const forEachBlock = (line: (sum: string, row: string) => string): string =>
    Array.from({ length: tall }, (_, block) => line(`sum${block}`, `row + ${block}`)).join('\n');

  return /* wgsl */ `
struct Settings { epilogue: Epilogue, rows: u32, depth: u32, leftStride: u32, rightStride: u32 }
@group(0) @binding(1) var<storage, read> left: array<vec4f>;
${EPILOGUE}
${blockReader('left', transpose === 'left')}
${blockReader('right', transpose === 'right')}

fn addRow(sum: vec4f, a: vec4f, b: mat4x4f) -> vec4f {
  return fma(a.wwww, b[3], fma(a.zzzz, b[2], fma(a.yyyy, b[1], fma(a.xxxx, b[0], sum))));
}

fn addBlock(sum: mat4x4f, a: mat4x4f, b: mat4x4f) -> mat4x4f {
  return mat4x4f(addRow(sum[0], a[0], b), addRow(sum[1], a[1], b), addRow(sum[2], a[2], b), addRow(sum[3], a[3], b));
}

// The last block of the depth ends in padding, which may hold anything.
fn trimmed(block: mat4x4f) -> mat4x4f {
  let kept = settings.depth % 4;
  return mat4x4f(block[0], select(vec4f(), block[1], kept > 1), select(vec4f(), block[2], kept > 2), vec4f());
}

const TILES = ${across * down}u;
const SLICES = ${slices}u;
const ADJACENT = ${adjacent}u;
var<workgroup> parts: array<array<vec4f, TILES * SLICES>, 4>;

fn threadOf(tile: u32, slice: u32) -> u32 {
  return (slice / ADJACENT * TILES + tile) * ADJACENT + slice % ADJACENT;
}

// Adds up the slices' parts of a block. The slices take its four rows in turn.
fn finishBlock(sum: mat4x4f, row: u32, column: u32, tile: u32, slice: u32, inside: bool) {
  for (var line = 0; line < 4; line++) { parts[line][threadOf(tile, slice)] = sum[line]; }
  workgroupBarrier();
  for (var line = slice; inside && line < 4; line += SLICES) {
    var total = vec4f();
    for (var other = 0u; other < SLICES; other++) { total += parts[line][threadOf(tile, other)]; }
    finish(4 * row + line, column, total);
  }
  workgroupBarrier();
}

@compute @workgroup_size(TILES * SLICES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = thread / ADJACENT % TILES;
  let slice = thread / (ADJACENT * TILES) * ADJACENT + thread % ADJACENT;
  let row = (group.y * ${down} + tile / ${across}) * ${tall};
  let column = group.x * ${across} + tile % ${across};
  let inside = 4 * row < settings.rows && column < settings.epilogue.stride;
  ${forEachBlock((sum) => `var ${sum} = mat4x4f();`)}
  if (inside) {
    var level = slice;
    for (; level < settings.depth / 4; level += SLICES) {
      ${forEachBlock((sum, row) => `${sum} = addBlock(${sum}, leftBlock(${row}, level), rightBlock(level, column));`)}
    }
    if (4 * level < settings.depth) {
      ${forEachBlock(
        (sum, row) => `${sum} = addBlock(${sum},
          transpose(trimmed(transpose(leftBlock(${row}, level)))), trimmed(rightBlock(level, column)));`,
      )}
    }
  }
  ${forEachBlock((sum, row) => `finishBlock(${sum}, ${row}, column, tile, slice, inside);`)}
}`;
}

const shaders: Partial<Record<string, Shader>> = {};

/** The product of two dense matrices. Its buffers are the two factors', the biases' and the result's. */
export function denseProduct(result: Matrix, left: Matrix, right: Matrix, options: ProductOptions): Launch {
  const depth = options.transpose === 'left' ? left.rows : left.columns;
  const tiling = tilingFor(result, options);
  const { tall, across, down } = TILINGS[tiling];
  return {
    shader: (shaders[`${tiling} ${options.transpose}`] ??= {
      source: sourceFor(TILINGS[tiling], options.transpose),
      inputs: 3,
    }),
    settings: [...epilogueSettings(result, options), result.rows, depth, quadsOf(left), quadsOf(right)],
    workgroups: [Math.ceil(quadsOf(result) / across), Math.ceil(result.rows / (4 * tall * down))],
  };
}
