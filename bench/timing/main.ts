/** Times the commands and the console's routes on generated inputs of several sizes. */
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { scratchFolder } from '../../jobs/scratch.js';
import { figure, printHeader, printRow } from '../markdown.js';
import type { Cost } from '../measure.js';
import { timeCommands } from './commands.js';
import { makeInputs } from './inputs.js';
import { timeRoutes, type Timing } from './routes.js';

const options = new Command('main.ts')
  .option('--pages <n...>', "each size, as the crawl's pages; at least 100", ['200', '10000'])
  .option('--only <pattern>', 'time the commands whose names match, and the routes if "routes" does', '')
  .option('--work <dir>', 'keep the inputs and the crawls here, for the next run')
  .option('--port <n>', 'the port of the sites', Number, 18081)
  .parse()
  .opts<{ pages: string[]; only: string; work?: string; port: number }>();
const [sizes, only] = [options.pages.map(Number), new RegExp(options.only)];
const [work, removeWork] = options.work ? [resolve(options.work)] : scratchFolder();

/** A row for each name, with some columns for each size. */
function report<T>(
  title: string,
  bySize: Map<string, T>[],
  columns: Record<string, (result: T) => number | string>,
): void {
  if (!bySize[0]?.size) return;
  printHeader(
    title,
    ...sizes.flatMap((pages) => Object.keys(columns).map((column) => `${figure(pages)} pages: ${column}`)),
  );
  for (const name of bySize[0].keys())
    printRow(
      `\`${name}\``,
      ...bySize.flatMap((results) => Object.values(columns).map((valueOf) => valueOf(results.get(name)!))),
    );
}

const costs: Map<string, Cost>[] = [];
const timings: Map<string, Timing>[] = [];
try {
  for (const pages of sizes) {
    const inputs = await makeInputs(join(work, String(pages)), pages, options.port);
    try {
      costs.push(await timeCommands(inputs, only));
      if (only.test('routes')) timings.push(await timeRoutes(inputs));
    } finally {
      await inputs.close();
    }
  }
} finally {
  removeWork?.();
}
report('command', costs, {
  s: (cost) => cost.seconds,
  'CPU s': (cost) => cost.cpuSeconds,
  MB: (cost) => cost.megabytes,
});
report('route', timings, { 'first, ms': ({ first }) => first, 'later, ms': ({ later }) => later ?? '' });
