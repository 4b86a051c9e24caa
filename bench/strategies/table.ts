import type { LinkScorer } from '../../frontier/strategies/link-scorer.js';
import { mean } from '../../learn/evaluation/metrics.js';
import { harvestOf, SETS, type Task } from './tasks.js';

export type Contender = (task: Task) => LinkScorer | Promise<LinkScorer>;

/** Prints a row for each contender, with its average harvest rate on each set. Further arguments choose rows by name. */
export async function printTable(
  sets: (keyof typeof SETS)[],
  contenders: Record<string, Contender>,
  { floor = 0, average = mean } = {},
) {
  const chosen = process.argv.slice(4);
  const tasks: Task[][] = [];
  for (const set of sets) tasks.push(await SETS[set]());
  console.log(`| | ${sets.join(' | ')} |`);
  for (const [name, scorerFor] of Object.entries(contenders)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const rates = tasks.map((): number[] => []);
    for (const [set, own] of tasks.entries())
      for (const task of own) rates[set].push(harvestOf(task, await scorerFor(task), floor));
    console.log(`| ${name} | ${rates.map((own) => average(own).toFixed(3)).join(' | ')} |`);
    console.error(`  ${rates.map((own) => own.map((rate) => rate.toFixed(2)).join(' ')).join(' | ')}`);
  }
}
