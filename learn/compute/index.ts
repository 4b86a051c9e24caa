import { DowserError } from '../../schemas/errors.js';
import type { Device } from '../model.js';
import type { Compute } from './compute.js';
import { CpuCompute } from './cpu.js';

export function openCompute(device: Device): Promise<Compute> {
  if (device === 'gpu') return Promise.reject(new DowserError('There is no GPU back end. Use --device cpu.'));
  return Promise.resolve(new CpuCompute());
}

/** Runs `work` on a back end of its own, and frees the back end's matrices afterwards. */
export async function withCompute<Result>(
  device: Device,
  work: (compute: Compute) => Promise<Result>,
): Promise<Result> {
  const compute = await openCompute(device);
  try {
    return await work(compute);
  } finally {
    compute.close();
  }
}
