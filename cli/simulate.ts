import { Command } from 'commander';
import type { SimulateOptions } from '../jobs/simulate.js';
import { flag, listOption, withFlags } from './options.js';
import { count, formatTable, print, printJsonLines } from './output.js';

export const simulateCommand = withFlags(
  new Command('simulate'),
  'about',
  'model',
  'topic',
  'minRelevance',
  'tunnelDepth',
  'levels',
  'learnFrom',
)
  .description('compare strategies offline, on pages that were captured')
  .argument('<input...>', "a crawl's folder, a WARC file, or a table of pages with their addresses")
  .addOption(flag('strategy', { many: true, default: 'all' }))
  .addOption(listOption('seed', 'seed', "an address to start from, or a file of them, in place of the crawl's own"))
  .addOption(flag('maxPages', { default: undefined, help: 'the most pages that each strategy fetches' }))
  .option('--plot <file>', 'write the harvest curves to this SVG file')
  .addOption(flag('threads'))
  .option('--json', 'print a line of JSON for each strategy')
  .action(async (inputs: string[], options: SimulateOptions & { plot?: string; json?: boolean }) => {
    const [{ simulate }, { harvestPlot }, { writeOutput }] = await Promise.all([
      import('../jobs/simulate.js'),
      import('../jobs/report/harvest-plot.js'),
      import('../store/output-file.js'),
    ]);
    const simulation = await simulate({ ...options, inputs, warn: (message) => console.error(message) });
    const { pages, targets, harvests } = simulation;
    console.error(
      `The seeds lead to ${count(pages)} recorded pages, of which the model calls ${count(targets)} relevant.`,
    );
    const rows = harvests
      .toSorted((a, b) => b.harvestRate - a.harvestRate)
      .map(({ strategy, harvestRate, fetchesToRecall, found, fetched }) => [
        ...[strategy, harvestRate.toFixed(3), fetchesToRecall === null ? '-' : count(fetchesToRecall)],
        ...[count(found), count(fetched)],
      ]);
    const header = ['strategy', 'harvest rate', 'fetches to 75%', 'found', 'fetched'];
    await (options.json ? printJsonLines(harvests) : print(formatTable([header, ...rows])));
    if (options.plot) writeOutput(options.plot, harvestPlot(simulation));
  });
