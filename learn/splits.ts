import { shuffled, type Random } from './random.js';

/** The positions of the examples to learn from, and of those to be tested on. */
export interface Split {
  readonly train: readonly number[];
  readonly test: readonly number[];
}

export const pick = <T>(items: readonly T[], positions: readonly number[]): T[] => positions.map((at) => items[at]);

/** The positions of each label's examples, in random order. */
function strata(labels: readonly unknown[], random: Random): number[][] {
  const byLabel = new Map(labels.map((label) => [label, [] as number[]]));
  for (const at of shuffled(labels.keys(), random)) byLabel.get(labels[at])!.push(at);
  return [...byLabel.values()];
}

/** A random split in which a label with n examples gives `quota(n)` to training: at least one, and never all of several. */
export function stratifiedSplit(labels: readonly unknown[], quota: (size: number) => number, random: Random): Split {
  const parts = strata(labels, random).map((stratum) => {
    const cut = Math.max(1, Math.min(stratum.length - 1, Math.round(quota(stratum.length))));
    return { train: stratum.slice(0, cut), test: stratum.slice(cut) };
  });
  return { train: parts.flatMap(({ train }) => train), test: parts.flatMap(({ test }) => test) };
}

/** Splits for cross-validation. Each example is tested once, except the only one of its label, which never is. */
export function stratifiedFolds(labels: readonly unknown[], count: number, random: Random): Split[] {
  const dealt = strata(labels, random)
    .filter((stratum) => stratum.length > 1)
    .flat();
  return Array.from({ length: Math.min(count, dealt.length) }, (_, fold) => {
    const test = new Set(dealt.filter((_, turn) => turn % count === fold));
    return { train: [...labels.keys()].filter((at) => !test.has(at)), test: [...test] };
  });
}
