import { Command } from 'commander';
import type { StageOptions } from '../jobs/cluster/stage.js';
import { namesOf } from '../jobs/settings/index.js';
import { PRIVATE } from '../jobs/settings/table.js';
import { interruption } from './interrupt.js';
import { withClusterAddress, withFlags } from './options.js';
import { Progress } from './progress.js';

const STAGES = 'fetch, clean, tokenize, encode, classify, extract, summarize, index, analyse, steer';

export const stageCommand = withFlags(
  withClusterAddress(new Command('stage')),
  'metrics',
  ...namesOf(PRIVATE),
  'threads',
  'device',
)
  .description('run one stage of a crawl on Kafka, as its own process')
  .argument('<name...>', `${STAGES}, the name of an added stage, or all`)
  .option('--group <name>', 'the group of fetchers to join, for sites that are pinned to it')
  .action(async (stages: string[], options: Omit<StageOptions, 'stages'>) => {
    const { say } = new Progress();
    const signal = interruption(say);
    const { stage } = await import('../jobs/cluster/lazily.js');
    await stage({ ...options, stages, signal, onNews: say, warn: say });
  });
