import { denseProduct } from '../../learn/compute/gpu/dense-product.js';
import { connectGpu } from '../../learn/compute/gpu/device.js';
import { Queue } from '../../learn/compute/gpu/queue.js';
import type { Launch } from '../../learn/compute/gpu/shader.js';
import { translator, type Thread } from '../../learn/compute/gpu/translate.js';
import { noise, seededRandom } from '../../learn/random.js';
import { median } from '../averages.js';

const REPEATS = 100;

function cellOfProduct(this: Thread, left: number[][], right: number[][]): number {
  let sum = 0;
  for (let at = 0; at < 446; at++) sum += left[this.thread.y][at] * right[at][this.thread.x];
  return sum;
}

/** Microseconds for the second layer's product, as a gpu.js kernel and in WGSL, launched the same way. */
export async function productTimes(): Promise<Record<string, object>> {
  const queue = new Queue(await connectGpu());
  const kernel = translator((await import('gpu.js')).default)(cellOfProduct, 2);
  const values = noise(2048 * 448, 1, seededRandom(1));
  const [left, right, result] = [0, 1, 2].map(() => queue.buffer(values.byteLength));
  for (const factor of [left, right])
    queue.write(factor, values.byteLength, (memory) => new Float32Array(memory).set(values));

  async function time(launch: Launch, buffers: GPUBuffer[]): Promise<number> {
    const times = [];
    for (let round = 0; round < 5; round++) {
      const start = performance.now();
      for (let repeat = 0; repeat < REPEATS; repeat++) queue.launch(launch, buffers);
      await queue.settle();
      times.push((1000 * (performance.now() - start)) / REPEATS);
    }
    return Math.round(median(times));
  }

  const table: Record<string, object> = {};
  for (const rows of [128, 2048]) {
    const [a, b, c] = [
      [rows, 446],
      [446, 401],
      [rows, 401],
    ].map(([rows, columns], handle) => ({ rows, columns, handle }));
    table[`${rows}×446 by 446×401`] = {
      'gpu.js, µs': await time(kernel(c, [a, b], []), [left, right, result]),
      'WGSL, µs': await time(denseProduct(c, a, b, {}), [left, right, right, result]),
    };
  }
  queue.close();
  return table;
}
