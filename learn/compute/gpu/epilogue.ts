import { strideOf, type Matrix, type ProductOptions } from '../compute.js';
import { bitsOf } from './shader.js';

/** What the dense and the sparse product do with their sums. Its settings come first among a product's. */
export const EPILOGUE = /* wgsl */ `
struct Epilogue { scale: f32, plus: u32, activate: u32, stride: u32 }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(2) var<storage, read> right: array<vec4f>;
@group(0) @binding(3) var<storage, read> biases: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> result: array<vec4f>;

fn finish(row: u32, quad: u32, sum: vec4f) {
  let epilogue = settings.epilogue;
  let at = row * epilogue.stride + quad;
  var value = epilogue.scale * sum;
  if (epilogue.plus == 1) { value += biases[quad]; }
  if (epilogue.plus == 2) { value += result[at]; }
  if (epilogue.activate == 1) { value = 0.5 - 1 / (1 + exp(min(value, vec4f(60)))); }
  result[at] = value;
}`;

export function epilogueSettings(result: Matrix, { scale = 1, plus, activate }: ProductOptions): number[] {
  const addend = !plus ? 0 : plus.handle === result.handle ? 2 : 1;
  return [bitsOf(scale), addend, activate ? 1 : 0, quadsOf(result)];
}

/** The distance between a matrix's rows, in vectors of four floats. */
export const quadsOf = (matrix: Matrix): number => strideOf(matrix) / 4;
