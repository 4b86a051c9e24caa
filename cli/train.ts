import type { TrainOptions } from '../jobs/train.js';
import { count } from './output.js';
import { withProgress } from './progress.js';
import { exampleCommand, reportingTo, withTrainingOptions } from './training-options.js';

export const trainCommand = withTrainingOptions(
  exampleCommand('train').requiredOption('--out <file>', 'the model file to write'),
)
  .description('train a topic model on labelled pages')
  .action(async (examples: string, options: Omit<TrainOptions, 'examples'>) => {
    const { train } = await import('../jobs/train.js');
    await withProgress(async (progress) => {
      const result = await train({ ...options, ...reportingTo(progress, 'Training'), examples });
      const unlabelled = options.unlabelled ? ` and ${count(result.unlabelled)} unlabelled pages` : '';
      progress.say(
        `Wrote ${options.out}, from ${count(result.examples)} examples${unlabelled}. ` +
          `Labels: ${result.labels.join(', ')}. Languages: ${result.languages.join(', ')}.`,
      );
    });
  });
