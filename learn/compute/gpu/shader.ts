/**
 * A compute shader in WGSL. Binding 0 is its settings, a uniform struct of 32-bit fields; then come the buffers that it
 * reads, and last the one that it writes. This is how gpu.js lays out its own.
 */
export interface Shader {
  readonly source: string;
  readonly inputs: number;
}

/** A shader with everything that one run of it needs, but its buffers. */
export interface Launch {
  readonly shader: Shader;
  readonly settings: readonly number[];
  readonly workgroups: readonly [x: number, y: number];
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** A float as a field of the settings. */
export function bitsOf(value: number): number {
  float[0] = value;
  return floatBits[0];
}
