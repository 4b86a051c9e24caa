import type { Device } from '../model.js';
import { gpuIsFaster } from './auto.js';
import type { Compute } from './compute.js';
import { CpuCompute } from './cpu.js';

/** Opens a back end. `work` is roughly how many multiplications a batch takes, by which `auto` chooses. */
export async function openCompute(device: Device, work: number): Promise<Compute> {
  const onGpu = device === 'gpu' || (device === 'auto' && (await gpuIsFaster(work)));
  return onGpu ? (await import('./gpu/index.js')).openGpu() : new CpuCompute();
}

/** Runs `job` on a back end of its own, and frees the back end's matrices afterwards. */
export async function withCompute<Result>(
  device: Device,
  work: number,
  job: (compute: Compute) => Promise<Result>,
): Promise<Result> {
  const compute = await openCompute(device, work);
  try {
    return await job(compute);
  } finally {
    compute.close();
  }
}
