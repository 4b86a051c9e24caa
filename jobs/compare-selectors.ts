import { compareOnSplits, type SelectorResult } from '../learn/evaluation/compare-selectors.js';
import { seededRandom } from '../learn/random.js';
import { readSplits, type SplitOptions } from './training/splits.js';
import { DEFAULT_SEED } from './training/plan.js';

export interface CompareSelectorsOptions extends SplitOptions {
  /** The numbers of terms to try. */
  readonly terms?: readonly number[];
}

/** Measures a linear SVM on the best terms by each of the four feature selectors. */
export async function compareSelectors(options: CompareSelectorsOptions): Promise<SelectorResult[]> {
  const { terms = [100, 1000, 10_000, 100_000], seed = DEFAULT_SEED, onProgress } = options;
  const { examples, splits } = await readSplits(options);
  return compareOnSplits(examples, splits, terms, { random: seededRandom(seed), onProgress });
}
