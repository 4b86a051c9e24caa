import { reserve, type Kernel } from '../kernels/load.js';

/** A cache line. */
const ALIGNMENT = 64;

/** Lays out regions of the given sizes in bytes after a kernel's own data, once, and returns their addresses. */
export function layOut<Name extends string>(
  kernel: Kernel & { readonly heapBase: WebAssembly.Global },
  sizes: Readonly<Record<Name, number>>,
): Record<Name, number> {
  const addresses = {} as Record<Name, number>;
  let end = kernel.heapBase.value as number;
  for (const name of Object.keys(sizes) as Name[]) {
    addresses[name] = Math.ceil(end / ALIGNMENT) * ALIGNMENT;
    end = addresses[name] + sizes[name];
  }
  reserve(kernel, end);
  return addresses;
}
