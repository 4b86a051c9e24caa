import { Command } from 'commander';
import type { ReplayOptions, ReplayResult } from '../jobs/replay.js';
import { tuneEngineForStreaming } from './engine.js';
import { interruption } from './interrupt.js';
import { deviceOption, threadsOption, withTopicOptions } from './options.js';
import { count, print, printJsonLines } from './output.js';
import { withProgress } from './progress.js';
import { formatCounts, formatOutcomes } from './summary.js';

function whereItIs({ finished, dir, generation, live }: ReplayResult): string {
  if (!finished) return 'Stopped. To go on, run the same command again.';
  if (dir === null) return 'Nothing was kept. To search these pages, name a folder with --dir.';
  return `Generation ${generation} of ${dir} is ${live ? 'live' : 'ready. To make it live, run this again with --adopt'}.`;
}

export const replayCommand = withTopicOptions(new Command('replay'))
  .description('pass captured pages through a model into a new index, fetching nothing')
  .argument('<source...>', "a crawl's folder, or WARC files")
  .option('--dir <dir>', 'a folder to add the sources to, and to keep the index in')
  .option('--adopt', 'make the new index the one that searches read, and its model the one that steers')
  .addOption(threadsOption())
  .addOption(deviceOption())
  .option('--json', 'print the result as JSON')
  .action(async (sources: string[], options: Omit<ReplayOptions, 'sources'> & { json?: boolean }) => {
    const result = await withProgress(async (progress) => {
      const signal = interruption(progress.say);
      const { replay } = await import('../jobs/replay.js');
      tuneEngineForStreaming();
      return replay({
        ...options,
        sources,
        signal,
        onProgress: ({ visits, relevant, share }) =>
          progress.update(`${count(visits)} replayed, ${count(relevant)} relevant`, share),
      });
    });
    const { changed, labels, finished } = result;
    const changes = changed
      ? `\n${count(changed.labels)} pages changed label, and ${count(changed.verdicts)} changed outcome.\n`
      : '';
    await (options.json
      ? printJsonLines([result])
      : print(`${formatCounts('label', labels)}\n${formatOutcomes(result)}${changes}`));
    console.error(whereItIs(result));
    if (!finished) process.exitCode = 1;
  });
