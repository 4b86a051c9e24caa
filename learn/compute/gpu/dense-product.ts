import type { Matrix, ProductOptions } from '../compute.js';
import { EPILOGUE, epilogueSettings, quadsOf } from './epilogue.js';
import type { Launch, Shader } from './shader.js';

/**
 * How a workgroup shares out its part of the result. Each thread keeps `tall` × `wide` blocks of 4×4 cells in registers.
 * Where the result is too small to occupy the device, `slices` threads each sum a part of the depth for the same cells.
 */
export interface Tiling {
  readonly tall: number;
  readonly wide: number;
  readonly across: number;
  readonly down: number;
  readonly slices: number;
}

const TILINGS = {
  large: { tall: 2, wide: 1, across: 8, down: 4, slices: 4 },
  largeTransposed: { tall: 2, wide: 2, across: 4, down: 8, slices: 4 },
  small: { tall: 1, wide: 1, across: 8, down: 2, slices: 16 },
  row: { tall: 1, wide: 1, across: 4, down: 1, slices: 64 },
} as const satisfies Record<string, Tiling>;

/** The fastest on an H100 for the shapes of the paper's network. */
function tilingFor({ rows, columns }: Matrix, { transpose }: ProductOptions): Tiling {
  if (rows === 1 && columns <= 1024) return TILINGS.row;
  if (rows * columns < 150_000) return TILINGS.small;
  return transpose === 'right' ? TILINGS.largeTransposed : TILINGS.large;
}

/** A function that reads the 4×4 block of a factor at a row and a column of blocks. A WGSL column holds a row of it. */
const blockReader = (factor: string, transposed: boolean): string => /* wgsl */ `
fn ${factor}Block(row: u32, column: u32) -> mat4x4f {
  let stride = settings.${factor}Stride;
  let at = ${transposed ? '4 * column * stride + row' : '4 * row * stride + column'};
  let block = mat4x4f(${factor}[at], ${factor}[at + stride], ${factor}[at + 2 * stride], ${factor}[at + 3 * stride]);
  return ${transposed ? 'transpose(block)' : 'block'};
}`;

function sourceFor({ tall, wide, across, down, slices }: Tiling, transpose: ProductOptions['transpose']): string {
  // The blocks are spelled out, because an array indexed in a loop may be kept in memory and not in registers.
  const forEachBlock = (line: (sum: string, row: string, column: string) => string): string =>
    Array.from({ length: tall * wide }, (_, block) =>
      line(`sum${block}`, `row + ${Math.floor(block / wide)}`, `column + ${block % wide}`),
    ).join('\n');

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
var<workgroup> parts: array<array<vec4f, TILES * SLICES>, 4>;

// Adds up the slices' parts of a block. The slices take its four rows in turn.
fn finishBlock(sum: mat4x4f, row: u32, column: u32, thread: u32, inside: bool) {
  parts[0][thread] = sum[0];
  parts[1][thread] = sum[1];
  parts[2][thread] = sum[2];
  parts[3][thread] = sum[3];
  workgroupBarrier();
  for (var line = thread / TILES; inside && line < 4; line += SLICES) {
    var total = vec4f();
    for (var slice = 0u; slice < SLICES; slice++) { total += parts[line][slice * TILES + thread % TILES]; }
    finish(4 * row + line, column, total);
  }
  workgroupBarrier();
}

@compute @workgroup_size(${across}, ${down}, SLICES)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = id.y * ${tall};
  let column = id.x * ${wide};
  let inside = 4 * row < settings.rows && column < settings.epilogue.stride;
  ${forEachBlock((sum) => `var ${sum} = mat4x4f();`)}
  if (inside) {
    var level = id.z;
    for (; level < settings.depth / 4; level += SLICES) {
      ${forEachBlock((sum, row, column) => `${sum} = addBlock(${sum}, leftBlock(${row}, level), rightBlock(level, ${column}));`)}
    }
    if (4 * level < settings.depth) {
      ${forEachBlock(
        (sum, row, column) => `${sum} = addBlock(${sum},
          transpose(trimmed(transpose(leftBlock(${row}, level)))), trimmed(rightBlock(level, ${column})));`,
      )}
    }
  }
  ${forEachBlock((sum, row, column) => `finishBlock(${sum}, ${row}, ${column}, thread, inside);`)}
}`;
}

const shaders = new Map<Tiling, Partial<Record<string, Shader>>>();

function shaderFor(tiling: Tiling, transpose: ProductOptions['transpose']): Shader {
  const variants = shaders.get(tiling) ?? {};
  shaders.set(tiling, variants);
  return (variants[transpose ?? 'neither'] ??= { source: sourceFor(tiling, transpose), inputs: 3 });
}

/** The product of two dense matrices. Its buffers are the two factors', the biases' and the result's. */
export function denseProduct(result: Matrix, left: Matrix, right: Matrix, options: ProductOptions): Launch {
  const tiling = tilingFor(result, options);
  const { tall, wide, across, down } = tiling;
  const depth = options.transpose === 'left' ? left.rows : left.columns;
  return {
    shader: shaderFor(tiling, options.transpose),
    settings: [...epilogueSettings(result, options), result.rows, depth, quadsOf(left), quadsOf(right)],
    workgroups: [Math.ceil(quadsOf(result) / (wide * across)), Math.ceil(result.rows / (4 * tall * down))],
  };
}
