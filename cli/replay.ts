import { Command } from 'commander';
import type { ReplayOptions, ReplayResult } from '../jobs/replay.js';
import { namesOf } from '../jobs/settings/index.js';
import { CLUSTER, EXTRACTION, RUNNING } from '../jobs/settings/table.js';
import { UsageError } from '../schemas/errors.js';
import { formatChanges } from './changes.js';
import { runComparison } from './compare.js';
import { tuneEngineForStreaming } from './engine.js';
import { interruption } from './interrupt.js';
import { SOURCE_HELP, withFlags, withSeveralModels } from './options.js';
import { count, print, printJsonLines } from './output.js';
import { withProgress } from './progress.js';
import { formatCounts, formatOutcomes } from './summary.js';

type ReplayFlags = Omit<ReplayOptions, 'sources' | 'model' | 'onProgress'> & { model?: string[]; json?: boolean };

function whereItIs({ finished, dir, generation, live }: ReplayResult): string {
  if (!finished) return 'Stopped. To go on, run the same command again.';
  if (dir === null) return 'Nothing was kept. To search these pages, name a folder with --dir.';
  return `Generation ${generation} of ${dir} is ${live ? 'live' : `ready. To make it live: dowser adopt ${generation} --dir ${dir}`}.`;
}

async function runReplay(sources: string[], options: ReplayFlags): Promise<void> {
  const result = await withProgress(async (progress) => {
    const signal = interruption(progress.say);
    const { replay } = await import('../jobs/replay.js');
    tuneEngineForStreaming();
    return replay({
      ...options,
      model: options.model?.[0],
      sources,
      signal,
      warn: progress.say,
      onNews: progress.say,
      onProgress: ({ visits, relevant, share }) =>
        progress.update(`${count(visits)} replayed, ${count(relevant)} relevant`, share),
    });
  });
  const { changed, labels, finished } = result;
  const report = `${formatOutcomes(result)}\n${changed ? formatChanges(changed) : formatCounts('label', labels)}`;
  await (options.json ? printJsonLines([result]) : print(report));
  console.error(whereItIs(result));
  if (!finished) process.exitCode = 1;
}

export const replayCommand = withSeveralModels(new Command('replay'))
  .description('pass captured pages through a model into a new index, fetching nothing')
  .argument('<source...>', SOURCE_HELP)
  .option('--dir <dir>', 'a folder to add the sources to, and to keep the index in')
  .option('--only-relevant', 'add only the relevant pages to the folder')
  .option('--adopt', 'make the new index the one that searches read, and its model the one that steers')
  .option('--json', 'print the result as JSON')
  .action((sources: string[], options: ReplayFlags) => {
    if ((options.model?.length ?? 0) < 2) return runReplay(sources, options);
    if (options.adopt ?? options.dir)
      throw new UsageError('Several models are only compared. To keep or adopt an index, give one --model.');
    if (options.addStage) throw new UsageError('Several models are only compared. To add a stage, give one --model.');
    return runComparison(sources, options);
  });

withFlags(replayCommand.optionsGroup('Extraction:'), ...namesOf(EXTRACTION));
withFlags(replayCommand.optionsGroup('Running:'), ...namesOf(RUNNING));
withFlags(replayCommand.optionsGroup('On Kafka:'), ...namesOf(CLUSTER));
