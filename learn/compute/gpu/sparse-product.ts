import { strideOf, type Matrix, type ProductOptions, type SparseMatrix } from '../compute.js';
import { EPILOGUE, epilogueSettings, quadsOf } from './epilogue.js';
import { bitsOf, type Launch, type Shader } from './shader.js';

const THREADS = 128;

/** Reads a sparse matrix as `pack` lays it out. A Boolean one has a `sum` of 0 and no values. */
const ENTRIES = /* wgsl */ `
struct Sparse { starts: u32, toValues: u32, columns: u32, sum: f32 }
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
  let end = packed[settings.sparse.starts + group.x + 1];
  var sum = vec4f();
  var total = 0f;
  for (var first = packed[settings.sparse.starts + group.x]; first < end; first += THREADS) {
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
  let start = packed[settings.sparse.starts + group.x];
  let end = packed[settings.sparse.starts + group.x + 1];
  for (var column = thread; column < settings.stride; column += THREADS) { result[row + column] = 0; }
  var total = 0f;
  for (var entry = start; settings.sparse.sum > 0 && entry < end; entry++) { total += valueOf(entry); }
  storageBarrier();
  for (var entry = start + thread; entry < end; entry += THREADS) {
    if (packed[entry] < settings.sparse.columns) { result[row + packed[entry]] = valueOf(entry) * scaleFor(total); }
  }
}`,
};

/** Room for numbers that go to the device with the next commands: `words`, from `first` on. */
export type Reserve = (length: number) => { readonly words: Uint32Array; readonly first: number };

/** Writes where each row starts and the last ends, then the indices, then any values. Gives the `Sparse` settings. */
function pack({ vectors, columns, weighting }: SparseMatrix, reserve: Reserve): number[] {
  const sum = weighting.kind === 'scaled' ? weighting.sum : 0;
  const entries = vectors.reduce((count, { indices }) => count + indices.length, 0);
  const { words, first } = reserve(vectors.length + 1 + entries * (sum > 0 ? 2 : 1));
  const floats = new Float32Array(words.buffer);
  let entry = first + vectors.length + 1;
  for (let row = 0; row < vectors.length; row++) {
    const { indices, values } = vectors[row];
    words[first + row] = entry;
    words.set(indices, entry);
    if (sum > 0) floats.set(values, entry + entries);
    entry += indices.length;
  }
  words[first + vectors.length] = entry;
  return [first, entries, columns, bitsOf(sum)];
}

/** A sparse matrix times a dense one. Its buffers are the reserved words', the right factor's, the biases' and the result's. */
export function sparseProduct(result: Matrix, left: SparseMatrix, options: ProductOptions, reserve: Reserve): Launch {
  const settings = [...epilogueSettings(result, options), ...pack(left, reserve)];
  return { shader: PRODUCT, settings, workgroups: [result.rows, Math.ceil(quadsOf(result) / THREADS)] };
}

/** Writes a sparse matrix out in full. WebGPU cannot add floats atomically, so its transpose is multiplied this way. */
export function spread(result: Matrix, sparse: SparseMatrix, reserve: Reserve): Launch {
  return { shader: SPREAD, settings: [...pack(sparse, reserve), strideOf(result)], workgroups: [result.rows, 1] };
}
