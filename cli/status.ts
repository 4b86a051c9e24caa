import { Command } from 'commander';
import type { Status } from '../jobs/status.js';
import { dirOption } from './options.js';
import { count, formatTable, print, printJsonLines } from './output.js';
import { formatCounts, formatOutcomes, formatTotals, STATES } from './summary.js';

/** On a cluster, a stage's lag is the messages that it has yet to commit. */
function formatStages(stages: Status['stages']): string {
  const isCluster = stages.some(({ lag }) => lag !== undefined);
  const rows = stages.map(({ stage, pagesPerSecond, bytesPerSecond, latencyMs, queueDepth, lag = 0, workers = 0 }) => [
    stage,
    pagesPerSecond.toFixed(1),
    (bytesPerSecond / 1e6).toFixed(2),
    latencyMs.median.toFixed(1),
    latencyMs.p95.toFixed(1),
    count(queueDepth),
    ...(isCluster ? [count(lag), count(workers)] : []),
  ]);
  const headings = ['stage', 'pages/s', 'MB/s', 'median ms', 'p95 ms', 'queue'];
  return formatTable([isCluster ? [...headings, 'lag', 'workers'] : headings, ...rows]);
}

function formatStatus(status: Status): string {
  const { state, labels, generations, stages, index } = status;
  const generationRows = generations.map(({ id, live, description, focus }) => [
    `${id}${live ? ' (live)' : ''}`,
    description,
    focus.labels.join(', '),
    String(focus.minRelevance),
  ]);
  return [
    `${STATES[state]}\n${formatTotals(status)}\n`,
    formatOutcomes(status),
    formatCounts('label', labels),
    formatTable([['generation', 'model', 'relevant labels', 'from'], ...generationRows], 3),
    ...(index ? [`The index is ${index.alias}, at ${index.url}.\n`] : []),
    ...(stages.length > 0 ? [formatStages(stages)] : []),
  ].join('\n');
}

export const statusCommand = new Command('status')
  .description("show a crawl's outcomes, generations and stages")
  .addOption(dirOption())
  .option('--json', 'print JSON')
  .action(async (options: { dir: string; json?: boolean }) => {
    const result = await (await import('../jobs/status.js')).status(options);
    await (options.json ? printJsonLines([result]) : print(formatStatus(result)));
  });
