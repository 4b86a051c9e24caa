import type { EvaluateOptions } from '../jobs/evaluate.js';
import {
  classifierTable,
  classTable,
  confusionTable,
  languageTable,
  protocolOf,
  verdictOf,
} from '../jobs/report/tables.js';
import { flag } from './options.js';
import { formatTable, print, printJsonLines } from './output.js';
import { withProgress } from './progress.js';
import { exampleCommand, reportingTo, withSplitOptions, withTrainingOptions } from './training-options.js';

export const evaluateCommand = withTrainingOptions(withSplitOptions(exampleCommand('evaluate')))
  .description('test a model, and simpler classifiers, on examples that they were not trained on')
  .option('--rest-unlabelled', 'let training see the test pages, without their labels')
  .option('--report <file>', 'write an HTML report with plots')
  .addOption(flag('threads', { help: 'the most splits to train at a time (default: one a core, up to 4)' }))
  .action(async (examples: string, options: Omit<EvaluateOptions, 'examples'> & { json?: boolean }) => {
    const { evaluate } = await import('../jobs/evaluate.js');
    const evaluation = await withProgress((progress) =>
      evaluate({ ...options, ...reportingTo(progress, 'Evaluating'), examples }),
    );
    if (options.json) return printJsonLines([evaluation]);
    const tables = [classifierTable, classTable, confusionTable, languageTable].map((table) =>
      formatTable(table(evaluation)),
    );
    await print([`${protocolOf(evaluation)}\n${verdictOf(evaluation)}\n`, ...tables].join('\n'));
  });
