import { existsSync } from 'node:fs';
import { noise, seededRandom } from '../random.js';
import type { Compute } from './compute.js';
import { CpuCompute } from './cpu.js';

/** The trial is one product of this many rows by a square matrix, there and back: about 1.5 ms on a CPU. */
const TRIAL = { rows: 128, width: 512, runs: 5 };

/** A GPU must be this many times as fast. A close race could end otherwise next time, and so change a model's bits. */
const MARGIN = 2;

/** Linux reaches every GPU through one of these. Without any, there is no need to load a driver and hear it complain. */
const DEVICE_FILES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

async function bestTime(compute: Compute): Promise<number> {
  const { rows, width, runs } = TRIAL;
  const values = noise(width * width, 1, seededRandom(0));
  const batch = values.subarray(0, rows * width);
  const [left, result] = [compute.matrix(rows, width), compute.matrix(rows, width)];
  const right = compute.matrix(width, width, values);
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    compute.write(left, batch);
    compute.multiply(result, left, right);
    await compute.read(result);
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

async function gpuWinsTrial(): Promise<boolean> {
  if (process.platform === 'linux' && !DEVICE_FILES.some(existsSync)) return false;
  try {
    const gpu = await (await import('./gpu/index.js')).openGpu();
    const time = gpu.isSoftware ? Infinity : await bestTime(gpu);
    gpu.close();
    return MARGIN * time < (await bestTime(new CpuCompute()));
  } catch {
    // Whatever is wrong with the GPU, the CPU will do. Asking for `gpu` by name shows the fault.
    return false;
  }
}

let verdict: Promise<boolean> | undefined;

/** Whether batches of `work` multiplications are done sooner on a GPU. Any smaller than the trial stay on the CPU. */
export async function gpuIsFaster(work: number): Promise<boolean> {
  return work >= TRIAL.rows * TRIAL.width ** 2 && (await (verdict ??= gpuWinsTrial()));
}
