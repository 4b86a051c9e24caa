import { labelsOf, readCorpus, type LabelledPage } from '../corpus.js';
import { bagOf } from '../features/page-terms.js';
import { ranking, scoreTerms, SELECTORS, type Selector } from '../features/selection.js';
import { vectorizer } from '../features/vectorizer.js';
import { lessonOf, withoutConcepts } from '../lesson.js';
import { PRESETS } from '../presets.js';
import type { Random } from '../random.js';
import { pick, type Split } from '../splits.js';
import { linearSvm } from './baselines.js';
import { meanSummary, summarize, type Summary } from './metrics.js';

export interface SelectorResult extends Summary {
  readonly selector: Selector;
  /** How many terms were kept. A vocabulary that has fewer is kept whole. */
  readonly terms: number;
}

function runSplit(
  train: readonly LabelledPage[],
  test: readonly LabelledPage[],
  sizes: readonly number[],
  random: Random,
): SelectorResult[] {
  const labels = labelsOf(train);
  const { vocabulary, features, examples } = readCorpus(train, [], PRESETS.default);
  const lesson = lessonOf(
    examples.map(withoutConcepts),
    train.map(({ label }) => labels.indexOf(label)),
    labels.length,
  );
  const weigh = vectorizer(vocabulary, features);
  const exam = test.map(({ label, page }) => ({
    truth: labels.indexOf(label),
    point: withoutConcepts(weigh(bagOf(page, features))),
  }));
  return SELECTORS.flatMap((selector) => {
    const ranked = ranking(scoreTerms(lesson, vocabulary.terms.length, selector));
    return sizes.map((terms) => {
      const columns = new Float32Array(ranked.length);
      for (const column of ranked.slice(0, terms)) columns[column] = 1;
      const guess = linearSvm(lesson, columns, random);
      return {
        selector,
        terms,
        ...summarize(
          exam.map(({ truth, point }) => ({ truth, guess: guess(point) })),
          labels.length,
        ),
      };
    });
  });
}

/** How a linear SVM does on each selector's best terms of the default preset, averaged over the splits. */
export function compareOnSplits(
  examples: readonly LabelledPage[],
  splits: readonly Split[],
  sizes: readonly number[],
  { random, onProgress }: { readonly random: Random; readonly onProgress?: (share: number) => void },
): SelectorResult[] {
  const results = splits.map(({ train, test }, done) => {
    onProgress?.(done / splits.length);
    return runSplit(pick(examples, train), pick(examples, test), sizes, random);
  });
  return results[0].map((result, at) => ({ ...result, ...meanSummary(results.map((split) => split[at])) }));
}
