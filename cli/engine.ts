import { setFlagsFromString } from 'node:v8';

/** While the process is smaller than this, time counts for more than memory. */
const ROOMY_BYTES = 550 * 2 ** 20;
const REVIEW_MS = 250;

/**
 * V8 counts the bodies that pass through against a heap's limit, so a small heap with little room to grow is collected
 * several times a second. A large one must not be left to grow as far.
 */
function paceCollections(): void {
  setFlagsFromString('--heap-growing-percent=400');
  const reviews = setInterval(() => {
    if (process.memoryUsage.rss() < ROOMY_BYTES) return;
    setFlagsFromString('--heap-growing-percent=100');
    clearInterval(reviews);
  }, REVIEW_MS).unref();
}

/**
 * Node 20 has one optimising compiler, which by default takes a fifth of the processor in a crawl's first seconds,
 * compiling the same code in every thread. The hot loops are WebAssembly, so it is asked to do less. Later engines have
 * a cheaper tier of their own.
 */
function spareTheCompiler(): void {
  if (!process.versions.v8.startsWith('11.')) return;
  setFlagsFromString(
    '--interrupt-budget=300000 --max-inlined-bytecode-size=100 --max-inlined-bytecode-size-cumulative=100',
  );
}

export function tuneEngineForStreaming(): void {
  paceCollections();
  spareTheCompiler();
}
