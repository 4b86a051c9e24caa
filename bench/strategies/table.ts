import type { LinkScorer } from '../../frontier/strategies/link-scorer.js';
import { mean } from '../../learn/evaluation/metrics.js';
import { printHeader, printRow } from '../markdown.js';
import { harvestOf, SETS, type Task } from './tasks.js';

export type Contender = (task: Task) => LinkScorer | Promise<LinkScorer>;

/** Prints a row for each contender, with its average harvest rate on each set. Further arguments choose rows by name. */
export async function printTable(
  sets: (keyof typeof SETS)[],
  contenders: Record<string, Contender>,
  { floor = 0, average = mean } = {},
): Promise<void> {
  const chosen = process.argv.slice(4);
  const tasks: Task[][] = [];
  for (const set of sets) tasks.push(await SETS[set]());
  printHeader('', ...sets);
  for (const [name, scorerFor] of Object.entries(contenders)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const rates = tasks.map((): number[] => []);
    for (const [set, own] of tasks.entries())
      for (const task of own) rates[set].push(harvestOf(task, await scorerFor(task), floor));
    printRow(name, ...rates.map((own) => average(own).toFixed(3)));
    console.error(`  ${rates.map((own) => own.map((rate) => rate.toFixed(2)).join(' ')).join(' | ')}`);
  }
}
