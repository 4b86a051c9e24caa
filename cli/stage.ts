import { Command } from 'commander';
import type { StageOptions } from '../jobs/cluster/stage.js';
import { withClusterAddress, withMetricsOption } from './cluster-options.js';
import { withAccessOptions } from './fetch-options.js';
import { interruption } from './interrupt.js';
import { deviceOption, repeated, threadsOption } from './options.js';
import { Progress } from './progress.js';

export const stageCommand = [withClusterAddress, withMetricsOption, withAccessOptions]
  .reduce((command, add) => add(command), new Command('stage'))
  .description('run one stage of a crawl on Kafka, as its own process')
  .argument('<name...>', 'fetch, clean, tokenize, encode, classify, extract, summarize, index, analyse, steer, or all')
  .option('--dir <dir>', "the crawl's folder, in place of --kafka and --name")
  .option('--group <name>', 'the group of fetchers to join, for sites that are pinned to it')
  .option('--engine <address>', 'for steer: a search engine to take seeds from; may be repeated', repeated)
  .addOption(threadsOption())
  .addOption(deviceOption())
  .action(async (stages: string[], options: Omit<StageOptions, 'stages'>) => {
    const { say } = new Progress();
    const signal = interruption(say);
    const { stage } = await import('../jobs/cluster/lazily.js');
    await stage({ ...options, stages, signal, onNews: say, warn: say });
  });
