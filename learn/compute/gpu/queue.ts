import { DowserError, messageOf } from '../../../schemas/errors.js';
import type { Gpu } from './device.js';
import type { Launch, Shader } from './shader.js';
import type { Reserve } from './sparse-product.js';

/** WebGPU's own numbers for these. Dawn offers their names only as globals. */
const USAGE = { mapRead: 1, source: 4, target: 8, uniform: 64, storage: 128 };
const COMPUTE_STAGE = 4;
const MAP_READ = 1;

/** The settings of each launch start at a multiple of this, as WebGPU requires. */
const SETTINGS_BYTES = 256;
/** Launches go to the device in groups of at most this many, so that it works while the next are recorded. */
const MOST_LAUNCHES = 128;

interface Pipeline {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

const pipelines = new Map<Shader, Pipeline>();

function pipelineOf(device: GPUDevice, shader: Shader): Pipeline {
  let known = pipelines.get(shader);
  if (known) return known;
  const buffers: GPUBufferBindingLayout[] = [
    { type: 'uniform', hasDynamicOffset: true },
    ...Array<GPUBufferBindingLayout>(shader.inputs).fill({ type: 'read-only-storage' }),
    { type: 'storage' },
  ];
  const layout = device.createBindGroupLayout({
    entries: buffers.map((buffer, binding) => ({ binding, buffer, visibility: COMPUTE_STAGE })),
  });
  const pipeline = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code: shader.source }) },
  });
  pipelines.set(shader, (known = { pipeline, layout }));
  return known;
}

/** A tree of bind groups, with a level for each buffer. */
interface Bindings {
  readonly next: Map<GPUBuffer, Bindings>;
  group?: GPUBindGroup;
}

/** Records launches, and submits them many at a time. Everything takes effect in the order of the calls. */
export class Queue {
  readonly #gpu: Gpu;
  readonly #buffers = new Set<GPUBuffer>();
  readonly #bindings: Bindings = { next: new Map() };
  readonly #idleReadbacks: GPUBuffer[] = [];
  readonly #settings = new Uint32Array((MOST_LAUNCHES * SETTINGS_BYTES) / 4);
  readonly #settingsBuffer: GPUBuffer;
  #launches = 0;
  #words = new Uint32Array(0);
  #wordsUsed = 0;
  #wordsBuffer: GPUBuffer | undefined;
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#settingsBuffer = this.#create(this.#settings.byteLength, USAGE.uniform | USAGE.target);
  }

  /** A buffer of zeros, which lasts until `close`. */
  buffer(bytes: number): GPUBuffer {
    const { name, device } = this.#gpu;
    if (bytes > device.limits.maxStorageBufferBindingSize) {
      throw new DowserError(`A matrix of ${Math.ceil(bytes / 2 ** 20)} MB is too large for ${name}. Use --device cpu.`);
    }
    return this.#create(bytes, USAGE.storage | USAGE.source | USAGE.target);
  }

  /** The buffer that the reserved words go to. It changes when it has to grow. */
  get wordsBuffer(): GPUBuffer {
    return this.#wordsBuffer!;
  }

  readonly reserve: Reserve = (length) => {
    if (this.#wordsUsed + length > this.#words.length) this.submit();
    if (length > this.#words.length) {
      this.#words = new Uint32Array(Math.max(2 * length, 2 ** 16));
      this.#wordsBuffer = this.buffer(this.#words.byteLength);
    }
    this.#wordsUsed += length;
    return { words: this.#words, first: this.#wordsUsed - length };
  };

  launch({ shader, settings, workgroups }: Launch, buffers: readonly GPUBuffer[]): void {
    const { pipeline, layout } = pipelineOf(this.#gpu.device, shader);
    const offset = this.#launches * SETTINGS_BYTES;
    this.#settings.set(settings, offset / 4);
    this.#pass ??= this.#commands().beginComputePass();
    this.#pass.setPipeline(pipeline);
    this.#pass.setBindGroup(0, this.#bindGroup(layout, buffers), [offset]);
    this.#pass.dispatchWorkgroups(workgroups[0], workgroups[1]);
    if (++this.#launches === MOST_LAUNCHES) this.submit();
  }

  write(buffer: GPUBuffer, values: Float32Array): void {
    this.submit();
    this.#gpu.device.queue.writeBuffer(buffer, 0, values);
  }

  /** The first `length` floats of a buffer. Each read has a buffer of its own, so that several can be on their way. */
  async read(buffer: GPUBuffer, length: number): Promise<Float32Array> {
    const bytes = length * 4;
    const idle = this.#idleReadbacks.findIndex(({ size }) => size >= bytes);
    const readback =
      idle < 0
        ? this.#create(2 ** Math.ceil(Math.log2(bytes + 4)), USAGE.mapRead | USAGE.target)
        : this.#idleReadbacks.splice(idle, 1)[0];
    this.#endPass();
    this.#commands().copyBufferToBuffer(buffer, 0, readback, 0, bytes);
    this.submit();
    await this.#checked(readback.mapAsync(MAP_READ, 0, bytes));
    const values = new Float32Array(readback.getMappedRange(0, bytes)).slice();
    readback.unmap();
    this.#idleReadbacks.push(readback);
    return values;
  }

  settle(): Promise<void> {
    this.submit();
    return this.#checked(this.#gpu.device.queue.onSubmittedWorkDone());
  }

  submit(): void {
    if (!this.#encoder) return;
    const { queue } = this.#gpu.device;
    this.#endPass();
    if (this.#launches > 0)
      queue.writeBuffer(this.#settingsBuffer, 0, this.#settings, 0, (this.#launches * SETTINGS_BYTES) / 4);
    if (this.#wordsUsed > 0) queue.writeBuffer(this.wordsBuffer, 0, this.#words, 0, this.#wordsUsed);
    queue.submit([this.#encoder.finish()]);
    this.#encoder = undefined;
    this.#launches = this.#wordsUsed = 0;
  }

  close(): void {
    for (const buffer of this.#buffers) buffer.destroy();
  }

  #create(size: number, usage: number): GPUBuffer {
    const buffer = this.#gpu.device.createBuffer({ size, usage });
    this.#buffers.add(buffer);
    return buffer;
  }

  #commands(): GPUCommandEncoder {
    return (this.#encoder ??= this.#gpu.device.createCommandEncoder());
  }

  #endPass(): void {
    this.#pass?.end();
    this.#pass = undefined;
  }

  /** Shaders with as many buffers have equal layouts, so the buffers alone decide the group. */
  #bindGroup(layout: GPUBindGroupLayout, buffers: readonly GPUBuffer[]): GPUBindGroup {
    let node = this.#bindings;
    for (const buffer of buffers) {
      if (!node.next.has(buffer)) node.next.set(buffer, { next: new Map() });
      node = node.next.get(buffer)!;
    }
    return (node.group ??= this.#gpu.device.createBindGroup({
      layout,
      entries: [{ buffer: this.#settingsBuffer, size: SETTINGS_BYTES }, ...buffers.map((buffer) => ({ buffer }))].map(
        (resource, binding) => ({ binding, resource }),
      ),
    }));
  }

  async #checked(work: Promise<unknown>): Promise<void> {
    const rejection = await work.then(() => undefined, messageOf);
    const fault = this.#gpu.faults[0] ?? rejection;
    if (fault !== undefined) throw new DowserError(`${this.#gpu.name} failed: ${fault}\nUse --device cpu.`);
  }
}
