import { createHistogram } from 'node:perf_hooks';
import type { StageMetrics } from '../schemas/metrics.js';

export class Meter {
  pages = 0;
  bytes = 0;
  busyMs = 0;
  queueDepth = (): number => 0;
  readonly microseconds = createHistogram({ figures: 2 });

  record(pages: number, bytes: number, ms: number): void {
    this.pages += pages;
    this.bytes += bytes;
    this.busyMs += ms;
    this.microseconds.record(Math.ceil(ms * 1000) || 1);
  }
}

/** Each stage's counters for one run, in the order in which they were first asked for. */
export class Metrics {
  readonly #meters = new Map<string, Meter>();
  #startedAt = performance.now();

  /** Leaves the time so far, which went to loading, out of the rates. */
  restartClock(): void {
    this.#startedAt = performance.now();
  }

  get seconds(): number {
    return (performance.now() - this.#startedAt) / 1000;
  }

  of(stage: string): Meter {
    if (!this.#meters.has(stage)) this.#meters.set(stage, new Meter());
    return this.#meters.get(stage)!;
  }

  snapshot(): StageMetrics[] {
    return [...this.#meters].map(([stage, { pages, bytes, busyMs, microseconds, queueDepth }]) => ({
      stage,
      pages,
      bytes,
      pagesPerSecond: pages / this.seconds,
      bytesPerSecond: bytes / this.seconds,
      busySeconds: busyMs / 1000,
      latencyMs: { median: microseconds.percentile(50) / 1000, p95: microseconds.percentile(95) / 1000 },
      queueDepth: queueDepth(),
    }));
  }
}
