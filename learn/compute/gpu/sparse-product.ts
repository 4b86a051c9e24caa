import { strideOf, type Matrix, type ProductOptions, type SparseMatrix } from '../compute.js';
import { EPILOGUE, epilogueSettings, quadsOf } from './epilogue.js';
import { bitsOf, type Launch, type Shader } from './shader.js';

const THREADS = 128;

/** Reads a sparse matrix as `pack` lays it out. A Boolean one has a `sum` of 0 and no values. */
const ENTRIES = /* wgsl */ `
struct Sparse { toValues: u32, columns: u32, sum: f32 }
@group(0) @binding(1) var<storage, read> packed: array<u32>;

fn valueOf(entry: u32) -> f32 {
  let sparse = settings.sparse;
  if (packed[entry] >= sparse.columns) { return 0; }
  if (sparse.sum == 0) { return 1; }
  return bitcast<f32>(packed[entry + sparse.toValues]);
}

fn scaleFor(total: f32) -> f32 {
  if (settings.sparse.sum == 0) { return 1; }
  return select(0, settings.sparse.sum / total, total > 0);
}`;

/** A workgroup a row. Its threads fetch a run of entries together, and then each sums four columns over that run. */
const PRODUCT: Shader = {
  inputs: 3,
  source: /* wgsl */ `
struct Settings { epilogue: Epilogue, sparse: Sparse }
${EPILOGUE}
${ENTRIES}

const THREADS = ${THREADS}u;
var<workgroup> run: array<vec2u, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let stride = settings.epilogue.stride;
  let quad = group.y * THREADS + thread;
  let column = min(quad, stride - 1);
  let end = packed[group.x + 1];
  var sum = vec4f();
  var total = 0f;
  for (var first = packed[group.x]; first < end; first += THREADS) {
    var entry = vec2u();
    if (first + thread < end) {
      let value = valueOf(first + thread);
      entry = vec2u(select(packed[first + thread] * stride, 0, value == 0), bitcast<u32>(value));
    }
    workgroupBarrier();
    run[thread] = entry;
    workgroupBarrier();
    for (var at = 0u; at < min(THREADS, end - first); at += 8) {
      for (var ahead = 0u; ahead < 8; ahead++) {
        let value = bitcast<f32>(run[at + ahead].y);
        sum += value * right[run[at + ahead].x + column];
        total += value;
      }
    }
  }
  if (quad < stride) { finish(group.x, quad, sum * scaleFor(total)); }
}`,
};

/** A workgroup a row, which it clears before it writes the entries. */
const SPREAD: Shader = {
  inputs: 1,
  source: /* wgsl */ `
struct Settings { sparse: Sparse, stride: u32 }
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;
${ENTRIES}

const THREADS = ${THREADS}u;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = group.x * settings.stride;
  let start = packed[group.x];
  let end = packed[group.x + 1];
  for (var column = thread; column < settings.stride; column += THREADS) { result[row + column] = 0; }
  var total = 0f;
  for (var entry = start; settings.sparse.sum > 0 && entry < end; entry++) { total += valueOf(entry); }
  storageBarrier();
  for (var entry = start + thread; entry < end; entry += THREADS) {
    if (packed[entry] < settings.sparse.columns) { result[row + packed[entry]] = valueOf(entry) * scaleFor(total); }
  }
}`,
};

/**
 * A workgroup a row of the result. Its threads look down a column of the spread matrix together, and mark the cells that
 * are not 0. Then each sums four columns over the marked rows, in order, so that every run gives the same bits.
 */
const TRANSPOSED_PRODUCT: Shader = {
  inputs: 3,
  source: /* wgsl */ `
struct Settings { epilogue: Epilogue, depth: u32, leftStride: u32 }
@group(0) @binding(1) var<storage, read> left: array<f32>;
${EPILOGUE}

const THREADS = ${THREADS}u;
var<workgroup> marks: array<atomic<u32>, THREADS / 32>;
var<workgroup> run: array<f32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let stride = settings.epilogue.stride;
  let quad = group.y * THREADS + thread;
  var sum = vec4f();
  for (var first = 0u; first < settings.depth; first += THREADS) {
    workgroupBarrier();
    if (thread < THREADS / 32) { atomicStore(&marks[thread], 0); }
    workgroupBarrier();
    if (first + thread < settings.depth) {
      run[thread] = left[(first + thread) * settings.leftStride + group.x];
      if (run[thread] != 0) { atomicOr(&marks[thread / 32], 1u << (thread % 32)); }
    }
    workgroupBarrier();
    for (var word = 0u; quad < stride && word < THREADS / 32; word++) {
      for (var marked = atomicLoad(&marks[word]); marked != 0; marked &= marked - 1) {
        let at = 32 * word + firstTrailingBit(marked);
        sum += run[at] * right[(first + at) * stride + quad];
      }
    }
  }
  if (quad < stride) { finish(group.x, quad, sum); }
}`,
};

/** A sparse matrix as the shaders read it: where each row starts and the last ends, the indices, and any values. */
export interface Packing {
  readonly bytes: number;
  readonly settings: readonly number[];
  readonly fill: (memory: ArrayBuffer) => void;
}

export function pack({ vectors, columns, weighting }: SparseMatrix): Packing {
  const sum = weighting.kind === 'scaled' ? weighting.sum : 0;
  const starts = new Uint32Array(vectors.length + 1);
  starts[0] = starts.length;
  vectors.forEach(({ indices }, row) => (starts[row + 1] = starts[row] + indices.length));
  const entries = starts[vectors.length] - starts[0];
  return {
    bytes: 4 * (starts.length + entries * (sum > 0 ? 2 : 1)),
    settings: [entries, columns, bitsOf(sum)],
    fill(memory) {
      const [words, floats] = [new Uint32Array(memory), new Float32Array(memory)];
      words.set(starts);
      vectors.forEach(({ indices }, row) => words.set(indices, starts[row]));
      if (sum > 0) vectors.forEach(({ values }, row) => floats.set(values, starts[row] + entries));
    },
  };
}

const workgroupsFor = (result: Matrix): Launch['workgroups'] => [result.rows, Math.ceil(quadsOf(result) / THREADS)];

/** A sparse matrix times a dense one. Its buffers are the two factors', the biases' and the result's. */
export function sparseProduct(result: Matrix, left: Packing, options: ProductOptions): Launch {
  const settings = [...epilogueSettings(result, options), ...left.settings];
  return { shader: PRODUCT, settings, workgroups: workgroupsFor(result) };
}

/** The transpose of a matrix that `spread` wrote, times a dense one. Its buffers are as `sparseProduct`'s. */
export function transposedProduct(result: Matrix, left: Matrix, options: ProductOptions): Launch {
  const settings = [...epilogueSettings(result, options), left.rows, strideOf(left)];
  return { shader: TRANSPOSED_PRODUCT, settings, workgroups: workgroupsFor(result) };
}

/** Writes a sparse matrix out in full. WebGPU cannot add floats atomically, so its transpose is multiplied this way. */
export function spread(result: Matrix, sparse: Packing): Launch {
  return { shader: SPREAD, settings: [...sparse.settings, strideOf(result)], workgroups: [result.rows, 1] };
}
