// Every strategy on the test web's harvest tasks, simulated: npx tsx bench/strategies/compare.ts DATA CACHE [STRATEGY...]
import { openScorer } from '../../frontier/strategies/catalogue.js';
import { STRATEGY_NAMES } from '../../frontier/strategies/names.js';
import { printTable, type Contender } from './table.js';

const named =
  (strategy: string): Contender =>
  ({ reader }) =>
    openScorer({ strategy }, reader);

await printTable(
  ['wiki', 'webkb', 'webkb held out'],
  Object.fromEntries(STRATEGY_NAMES.map((name) => [name, named(name)])),
);
