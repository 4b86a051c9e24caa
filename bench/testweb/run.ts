import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Cost } from '../measure.js';
import type { Harvest, Traffic } from './scores.js';
import { PORT, type WebName } from './webs.js';

export type Scores = Traffic & Omit<Cost, 'exitedAt'> & Partial<Harvest>;

interface Run {
  readonly data: string;
  readonly web: WebName;
  readonly work: string;
  readonly topic?: string;
  readonly port?: number;
}

/** Runs a crawler against a new server, so that none meets a server that an earlier one has warmed up. */
export function runOnTestweb(command: string, { data, web, work, topic, port = PORT }: Run): Scores {
  const main = fileURLToPath(new URL('main.ts', import.meta.url));
  const options = ['--work', work, '--port', String(port), '--run', command, ...(topic ? ['--topic', topic] : [])];
  return JSON.parse(
    execFileSync(process.execPath, [...process.execArgv, main, data, web, ...options], {
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Infinity,
    }),
  );
}
