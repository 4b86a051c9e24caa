/** The options of the commands that learn from examples. */
import { Command, Option } from 'commander';
import { decimal } from '../jobs/settings/kinds.js';
import type { ExampleOptions } from '../jobs/training/plan.js';
import { SELECTORS } from '../learn/features/selection.js';
import { choiceOption, flag, INPUT_HELP, integerIn, listOption, parserOf } from './options.js';
import type { Progress } from './progress.js';

export const exampleCommand = (name: string): Command =>
  new Command(name)
    .argument('<examples>', "a folder with a subfolder a label, a table, or a crawl's folder with labelled pages")
    .option('--seed <n>', 'the same seed gives the same result (default: 1)', integerIn(0, 2 ** 32 - 1));

export const withTrainingOptions = (command: Command): Command =>
  command
    .addOption(choiceOption('preset', ['default', 'paper'], 'the kind of model', 'default'))
    .addOption(choiceOption('head', ['svm', 'rbm'], "what decides on the paper's concepts", 'svm'))
    .addOption(listOption('unlabelled', 'input', `pages without labels to learn from too: ${INPUT_HELP}`))
    .addOption(choiceOption('select', SELECTORS, 'how the terms for the SVM are chosen, with --terms'))
    .option('--terms <n>', 'how many terms the SVM sees, with --select', integerIn(1))
    .addOption(flag('device'));

export const withSplitOptions = (command: Command): Command =>
  command
    .option('--splits <n>', 'how many random splits to average (default: 10)', integerIn(1))
    .option(
      '--train-share <share>',
      "the share of each label's examples to train on (default: 0.3)",
      parserOf(decimal('share', 0, 1)),
    )
    .addOption(
      new Option('--per-label <n>', 'train on this many examples of each label')
        .argParser(integerIn(1))
        .conflicts('trainShare'),
    )
    .option('--json', 'print JSON');

export const reportingTo = (progress: Progress, activity: string): Pick<ExampleOptions, 'warn' | 'onProgress'> => ({
  warn: progress.say,
  onProgress: (share) => progress.update(`${activity}: ${Math.round(share * 100)}%`, share),
});
