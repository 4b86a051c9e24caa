import type { CompareSelectorsOptions } from '../jobs/compare-selectors.js';
import { percent } from '../jobs/report/tables.js';
import { integerIn } from './options.js';
import { count, formatTable, print, printJsonLines } from './output.js';
import { withProgress } from './progress.js';
import { exampleCommand, reportingTo, withSplitOptions } from './training-options.js';

export const selectorsCommand = withSplitOptions(exampleCommand('selectors'))
  .description('compare four ways to choose terms, by how a linear SVM does on their best')
  .option('--terms <list>', 'the numbers of terms to try (default: 100,1000,10000,100000)', (list) =>
    list.split(',').map(integerIn(1)),
  )
  .action(async (examples: string, options: Omit<CompareSelectorsOptions, 'examples'> & { json?: boolean }) => {
    const { compareSelectors } = await import('../jobs/compare-selectors.js');
    const results = await withProgress((progress) =>
      compareSelectors({ ...options, ...reportingTo(progress, 'Comparing'), examples }),
    );
    if (options.json) return printJsonLines(results);
    const rows = results.map(({ selector, terms, accuracy, macroF1 }) => [
      selector,
      count(terms),
      percent(accuracy),
      macroF1.toFixed(3),
    ]);
    await print(formatTable([['selector', 'terms', 'accuracy', 'macro-F1'], ...rows]));
  });
