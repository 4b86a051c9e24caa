import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MAIN } from '../measure.js';

const PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

const node = (...words: string[]) => promisify(execFile)(process.execPath, words, { maxBuffer: 2 ** 30 });

/** Runs the built command line on some seeds. Gives its result, its peak memory and every row. */
export async function measuredCrawl(seeds: readonly string[], ...options: string[]) {
  const dir = mkdtempSync(join(tmpdir(), 'dowser-bench-'));
  try {
    const crawl = ['crawl', ...seeds, '--dir', dir, '--about', 'penguin', '--delay', '0', '--json', ...options];
    const { stdout, stderr } = await node('--import', PEAK, MAIN, ...crawl);
    const peaks = [...stderr.matchAll(/^peak (\d+)/gm)].map(([, kilobytes]) => Number(kilobytes));
    const lines = (await node(MAIN, 'export', '--all', '--dir', dir)).stdout.trim().split('\n');
    return { ...JSON.parse(stdout), megabytes: Math.max(...peaks) / 1024, rows: lines.map((line) => JSON.parse(line)) };
  } finally {
    rmSync(dir, { recursive: true });
  }
}
