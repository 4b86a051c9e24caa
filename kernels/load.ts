import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const PAGE_BYTES = 65536;

export interface Kernel {
  readonly memory: WebAssembly.Memory;
}

/** Instantiates the module compiled from `assembly/NAME.ts`. `imports` are the functions that it `declare`s. */
export function loadKernel<Exports>(name: string, imports: WebAssembly.ModuleImports = {}): Exports & Kernel {
  const module = new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(`#wasm/${name}`)));
  const importers = WebAssembly.Module.imports(module).map((needed) => [needed.module, imports] as const);
  return new WebAssembly.Instance(module, Object.fromEntries(importers)).exports as Exports & Kernel;
}

/** Grows a kernel's memory to at least `bytes`. Growing detaches every view of the old buffer. */
export function reserve({ memory }: Kernel, bytes: number): ArrayBuffer {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  return memory.buffer;
}
