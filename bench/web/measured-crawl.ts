import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CrawlResult } from '../../jobs/crawl.js';
import { inScratchFolder } from '../../jobs/scratch.js';
import { DOWSER, measure, quoted } from '../measure.js';

interface MeasuredCrawl extends CrawlResult {
  readonly megabytes: number;
  readonly rows: readonly { readonly url: string; readonly outcome: string }[];
}

/** Runs the built command line on some seeds. Gives its result, its peak memory and every row. */
export const measuredCrawl = (seeds: readonly string[], ...options: string[]): Promise<MeasuredCrawl> =>
  inScratchFolder(async (dir) => {
    const words = [...seeds, ...options].map(quoted).join(' ');
    const { megabytes } = await measure(
      `${DOWSER} crawl --dir crawl --about penguin --delay 0 --json ${words} > lines`,
      dir,
    );
    await measure(`${DOWSER} export --all --dir crawl >> lines`, dir);
    const [result, ...rows] = readFileSync(join(dir, 'lines'), 'utf8').trim().split('\n');
    return { ...JSON.parse(result), megabytes, rows: rows.map((row) => JSON.parse(row)) };
  });
