import { randomUUID } from 'node:crypto';
import { pause, unless } from '../../runtime/kafka/waiting.js';
import type { Metrics } from '../../runtime/metrics.js';
import type { StageMetrics } from '../../schemas/metrics.js';
import type { ClusterCrawl } from './cluster-crawl.js';

const METERS_MS = 500;

function since(earlier: readonly StageMetrics[], stage: StageMetrics): StageMetrics {
  const { pages = 0, bytes = 0, busySeconds = 0 } = earlier.find((old) => old.stage === stage.stage) ?? {};
  const done = { pages: stage.pages - pages, bytes: stage.bytes - bytes, busySeconds: stage.busySeconds - busySeconds };
  // Rates are for the reader to work out, over the whole run.
  return { ...stage, ...done, pagesPerSecond: 0, bytesPerSecond: 0 };
}

/** Tells the crawl what this process has done in each run, whenever that changes. */
export async function publishMeters(
  { catalog, reports }: ClusterCrawl,
  metrics: Metrics,
  over: AbortSignal,
): Promise<void> {
  const name = randomUUID();
  let [run, atStart] = [catalog.run.get()?.id, [] as StageMetrics[]];
  const watching = catalog.changes.subscribe(() => {
    if (run !== catalog.run.get()?.id) [run, atStart] = [catalog.run.get()?.id, metrics.snapshot()];
  });
  try {
    while (await pause(METERS_MS, over)) {
      const meters = { run, stages: metrics.snapshot().map((stage) => since(atStart, stage)) };
      if (JSON.stringify(meters) !== JSON.stringify(reports.meters.get(name)))
        await unless([over], reports.meters.put(meters, name));
    }
  } finally {
    watching.unsubscribe();
  }
}
