/** A note of how a folder's latest crawl is going or went. Nothing depends on it but `status` and the console. */
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Limit } from '../frontier/budget.js';
import type { StageMetrics } from '../schemas/metrics.js';
import { reportPath } from './folder.js';

/** Why a crawl ended: nothing was left, `maxPages` or another limit was reached, the disk was nearly full, or it was told to stop. */
export type Ending = 'exhausted' | 'budget' | Limit | 'disk' | 'stopped';

export interface LastRun {
  /** `null` while it runs, and if it was killed. */
  readonly ending: Ending | null;
  readonly seconds: number;
  readonly fetched: number;
  readonly waiting: number;
  readonly stages: readonly StageMetrics[];
  readonly paused?: boolean;
}

export function saveRun(dir: string, run: LastRun): void {
  writeFileSync(`${reportPath(dir)}.new`, JSON.stringify(run));
  renameSync(`${reportPath(dir)}.new`, reportPath(dir));
}

export function readRun(dir: string): LastRun | undefined {
  try {
    return JSON.parse(readFileSync(reportPath(dir), 'utf8')) as LastRun;
  } catch {
    return undefined;
  }
}
