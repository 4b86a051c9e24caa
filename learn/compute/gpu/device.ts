import { DowserError, messageOf } from '../../../schemas/errors.js';
import { compileKernels, type Kernels } from './kernels.js';

/** A WebGPU device, which every back end of one thread shares. */
export interface Gpu {
  readonly name: string;
  /** The adapter is a driver that runs on the CPU. */
  readonly isSoftware: boolean;
  readonly device: GPUDevice;
  readonly kernels: Kernels;
  /** What the device has complained of. It drops the work at fault, so no result can be trusted afterwards. */
  readonly faults: readonly string[];
  /** Dawn frees everything once this is collected. */
  readonly instance: GPU;
}

/** The kernels keep inside their buffers, and write workgroup memory before they read it. */
const DAWN_OPTIONS = ['enable-dawn-features=disable_robustness,disable_workgroup_init'];

async function load<Module>(loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    throw new DowserError(
      `The GPU back end could not be loaded: ${messageOf(cause)}\n` +
        'Install it with `npm install --ignore-scripts gpu.js@2.24 webgpu@0.6.2`, or use --device cpu.',
      { cause },
    );
  }
}

async function connect(): Promise<Gpu> {
  const instance = (await load(import('webgpu'))).create(DAWN_OPTIONS);
  const adapter = await instance.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new DowserError(
      'No GPU was found. Install its driver (on Linux, with the Vulkan loader: libvulkan1), or use --device cpu.',
    );
  }
  const kernels = compileKernels((await load(import('gpu.js'))).default);
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize };
  const device = await adapter.requestDevice({ requiredLimits }).catch((cause: unknown) => {
    throw new DowserError(`The GPU could not be opened: ${messageOf(cause)}\nUse --device cpu.`, { cause });
  });
  const faults: string[] = [];
  device.onuncapturederror = ({ error }) => faults.push(error.message);
  const { info } = adapter;
  return {
    name: info.device || info.description,
    isSoftware: info.isFallbackAdapter,
    device,
    kernels,
    faults,
    instance,
  };
}

let connection: Promise<Gpu> | undefined;

export const connectGpu = (): Promise<Gpu> => (connection ??= connect());
