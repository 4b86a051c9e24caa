import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 has one optimising compiler, which by default takes a fifth of the processor in a crawl's first seconds,
 * compiling the same code in every thread. The hot loops are WebAssembly, so it is asked to do less. Later engines have
 * a cheaper tier of their own.
 */
export function tuneEngineForStreaming(): void {
  // On a large machine V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=100');
  if (!process.versions.v8.startsWith('11.')) return;
  setFlagsFromString(
    '--interrupt-budget=300000 --max-inlined-bytecode-size=100 --max-inlined-bytecode-size-cumulative=100',
  );
}
