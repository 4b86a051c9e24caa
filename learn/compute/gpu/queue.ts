import { DowserError, messageOf } from '../../../schemas/errors.js';
import type { Gpu } from './device.js';
import { binder, pipelineOf, SETTINGS_BYTES } from './pipelines.js';
import type { Launch } from './shader.js';

/** WebGPU's own numbers for these. Dawn offers their names only as globals. */
const USAGE = { mapRead: 1, mapWrite: 2, source: 4, target: 8, uniform: 64, storage: 128 };
const MAP = { read: 1, write: 2 };

/** Launches go to the device in groups of at most this many, so that it works while the next are recorded. */
const MOST_LAUNCHES = 128;

/** Few sizes, so that a buffer that is free again is likely to fit. */
export const roomFor = (bytes: number): number => 2 ** Math.ceil(Math.log2(Math.max(bytes, 4096)));

/** Buffers that the host can reach, and that wait to be used again. */
class Idle {
  readonly #bySize = new Map<number, GPUBuffer[]>();

  take(bytes: number): GPUBuffer | undefined {
    return this.#bySize.get(roomFor(bytes))?.pop();
  }

  add(buffer: GPUBuffer, bytes: number): void {
    this.#bySize.set(roomFor(bytes), [...(this.#bySize.get(roomFor(bytes)) ?? []), buffer]);
  }
}

/**
 * Records launches and transfers, and submits them many at a time. Everything takes effect in the order of the calls.
 * Each transfer has a staging buffer to itself, so the host fills or empties one while the device works with others.
 */
export class Queue {
  readonly #gpu: Gpu;
  readonly #buffers: GPUBuffer[] = [];
  readonly #settings = new Uint32Array((MOST_LAUNCHES * SETTINGS_BYTES) / 4);
  readonly #settingsBuffer: GPUBuffer;
  readonly #bind: (buffers: readonly GPUBuffer[]) => GPUBindGroup;
  readonly #uploads = new Idle();
  readonly #downloads = new Idle();
  readonly #afterSubmit: (() => void)[] = [];
  #launches = 0;
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#settingsBuffer = this.#create(this.#settings.byteLength, USAGE.uniform | USAGE.target);
    this.#bind = binder(gpu.device, this.#settingsBuffer);
  }

  /** A buffer of zeros, which lasts until `close`. */
  buffer(bytes: number): GPUBuffer {
    const { name, device } = this.#gpu;
    if (bytes > device.limits.maxStorageBufferBindingSize) {
      throw new DowserError(`A matrix of ${Math.ceil(bytes / 2 ** 20)} MB is too large for ${name}. Use --device cpu.`);
    }
    return this.#create(bytes, USAGE.storage | USAGE.source | USAGE.target);
  }

  launch({ shader, settings, workgroups }: Launch, buffers: readonly GPUBuffer[]): void {
    const offset = this.#launches * SETTINGS_BYTES;
    this.#settings.set(settings, offset / 4);
    this.#pass ??= this.#commands().beginComputePass();
    this.#pass.setPipeline(pipelineOf(this.#gpu.device, shader));
    this.#pass.setBindGroup(0, this.#bind(buffers), [offset]);
    this.#pass.dispatchWorkgroups(workgroups[0], workgroups[1]);
    if (++this.#launches === MOST_LAUNCHES) this.#submit();
  }

  /** Sets the first `bytes` of a buffer to what `fill` writes, straight into memory that the device can read. */
  write(buffer: GPUBuffer, bytes: number, fill: (memory: ArrayBuffer) => void): void {
    const staging = this.#uploads.take(bytes) ?? this.#create(roomFor(bytes), USAGE.mapWrite | USAGE.source, true);
    fill(staging.getMappedRange(0, bytes));
    staging.unmap();
    this.#commands().copyBufferToBuffer(staging, 0, buffer, 0, bytes);
    // The mapping fails only once the queue is closed or the device lost, and the next wait reports the latter.
    const reuse = (): void => this.#uploads.add(staging, bytes);
    this.#afterSubmit.push(() => void staging.mapAsync(MAP.write).then(reuse, () => {}));
  }

  /** What `take` makes of the first `bytes` of a buffer. The memory that it is given lasts only until it returns. */
  async read<Result>(buffer: GPUBuffer, bytes: number, take: (memory: ArrayBuffer) => Result): Promise<Result> {
    const staging = this.#downloads.take(bytes) ?? this.#create(roomFor(bytes), USAGE.mapRead | USAGE.target);
    this.#commands().copyBufferToBuffer(buffer, 0, staging, 0, bytes);
    this.#submit();
    await this.#checked(staging.mapAsync(MAP.read, 0, bytes));
    const result = take(staging.getMappedRange(0, bytes));
    staging.unmap();
    this.#downloads.add(staging, bytes);
    return result;
  }

  settle(): Promise<void> {
    this.#submit();
    return this.#checked(this.#gpu.device.queue.onSubmittedWorkDone());
  }

  close(): void {
    for (const buffer of this.#buffers) buffer.destroy();
  }

  #submit(): void {
    const { queue } = this.#gpu.device;
    queue.writeBuffer(this.#settingsBuffer, 0, this.#settings, 0, (this.#launches * SETTINGS_BYTES) / 4);
    queue.submit([this.#commands().finish()]);
    this.#encoder = undefined;
    this.#launches = 0;
    for (const action of this.#afterSubmit.splice(0)) action();
  }

  #create(size: number, usage: number, mappedAtCreation = false): GPUBuffer {
    const buffer = this.#gpu.device.createBuffer({ size, usage, mappedAtCreation });
    this.#buffers.push(buffer);
    return buffer;
  }

  /** The encoder, ready for a command: an open pass would lock it. */
  #commands(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    return (this.#encoder ??= this.#gpu.device.createCommandEncoder());
  }

  async #checked(work: Promise<unknown>): Promise<void> {
    const rejection = await work.then(() => undefined, messageOf);
    const fault = this.#gpu.faults[0] ?? rejection;
    if (fault !== undefined) throw new DowserError(`${this.#gpu.name} failed: ${fault}\nUse --device cpu.`);
  }
}
