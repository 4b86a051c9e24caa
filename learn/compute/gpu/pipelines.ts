import type { Shader } from './shader.js';

const COMPUTE_STAGE = 4;

/** The room for each launch's settings. WebGPU wants them to start at multiples of this. */
export const SETTINGS_BYTES = 256;

const pipelines = new Map<Shader, GPUComputePipeline>();

/** Compiles a shader the first time that it is needed. */
export function pipelineOf(device: GPUDevice, shader: Shader): GPUComputePipeline {
  let pipeline = pipelines.get(shader);
  if (pipeline) return pipeline;
  pipeline = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layoutFor(device, shader.inputs)] }),
    compute: { module: device.createShaderModule({ code: shader.source }) },
  });
  pipelines.set(shader, pipeline);
  return pipeline;
}

function layoutFor(device: GPUDevice, inputs: number): GPUBindGroupLayout {
  const buffers: GPUBufferBindingLayout[] = [
    { type: 'uniform', hasDynamicOffset: true },
    ...Array<GPUBufferBindingLayout>(inputs).fill({ type: 'read-only-storage' }),
    { type: 'storage' },
  ];
  return device.createBindGroupLayout({
    entries: buffers.map((buffer, binding) => ({ binding, buffer, visibility: COMPUTE_STAGE })),
  });
}

/** A tree with a level for each buffer. */
interface Branch {
  readonly next: Map<GPUBuffer, Branch>;
  group?: GPUBindGroup;
}

/** Gives a function that binds `settings` and a shader's buffers. Binding is slow, so each list is bound once. */
export function binder(device: GPUDevice, settings: GPUBuffer): (buffers: readonly GPUBuffer[]) => GPUBindGroup {
  const root: Branch = { next: new Map() };
  return (buffers) => {
    let branch = root;
    for (const buffer of buffers) {
      if (!branch.next.has(buffer)) branch.next.set(buffer, { next: new Map() });
      branch = branch.next.get(buffer)!;
    }
    return (branch.group ??= device.createBindGroup({
      layout: layoutFor(device, buffers.length - 1),
      entries: [{ buffer: settings, size: SETTINGS_BYTES }, ...buffers.map((buffer) => ({ buffer }))].map(
        (resource, binding) => ({ binding, resource }),
      ),
    }));
  };
}
