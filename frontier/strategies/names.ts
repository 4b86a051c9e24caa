/** Apart from the strategies themselves, so that `--help` need not load them. */
export const STRATEGY_NAMES = [
  'default',
  'breadth-first',
  'best-first',
  'tunnelling',
  'pagerank',
  'hits',
  'co-citation',
  'q-bayes',
  'q-learning',
  'levels',
  'genetic',
] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

export const isScorerModule = (strategy: string): boolean => /\.[cm]?[jt]s$/.test(strategy);
