/**
 * Pseudo-relevance feedback. The pages that fit a description best show what else its subject is written with, so that
 * a page on the heron is found though it never says "bird", and one that says it in passing is not.
 */
import { crc32 } from 'node:zlib';
import type { Page } from '../schemas/page.js';
import { describeTopic, linearModel, readDescription, THRESHOLD } from './about.js';
import { bagOf } from './features/page-terms.js';
import { isChinese, type Bag } from './features/terms.js';
import { vectorizer } from './features/vectorizer.js';
import type { ModelParameters } from './model.js';
import { dot, expand, FEEDBACK, type Entry } from './rocchio.js';

const STEEPNESS = 12;

/** Gathers what is needed of some pages, and then makes a better model of a description than its words alone can. */
export class Feedback {
  readonly #plain: ModelParameters;
  readonly #bags: (Bag & { readonly hash: number })[] = [];

  constructor(private readonly descriptions: readonly string[]) {
    this.#plain = describeTopic(descriptions);
  }

  add(page: Page): void {
    if (page.kind !== 'content' || !this.#plain.languages.includes(page.language)) return;
    const bag = bagOf(page, this.#plain.features);
    this.#bags.push({ ...bag, hash: crc32(bag.terms, crc32(bag.counts)) });
  }

  /** Nothing, if the pages teach nothing in any language. A language with too few keeps to its description. */
  model(): ModelParameters | undefined {
    const plain = this.#plain;
    // The same pages give the same model, in whatever order they came.
    this.#bags.sort((a, b) => a.hash - b.hash);
    const described = new Map(this.descriptions.flatMap((description) => readDescription(description).weights));
    const [weigh, plainWeights] = [vectorizer(plain.vocabulary, plain.features), [...described.values()]];
    const parts = [false, true].map((chinese) => {
      const own = new Map([...described].filter(([term]) => isChinese(term) === chinese));
      const bags = this.#bags.filter(({ terms }) => terms.length > 0 && isChinese(terms[0]) === chinese);
      const unchanged = [...own].map(([term, weight]): Entry => [
        term,
        FEEDBACK.rare,
        (weight * FEEDBACK.threshold) / THRESHOLD,
      ]);
      return {
        unchanged,
        expanded: expand(
          own,
          bags,
          bags.map((bag) => dot(plainWeights, weigh(bag))),
          plain,
        ),
      };
    });
    if (parts.every(({ expanded }) => !expanded)) return undefined;

    const entries = parts.flatMap(({ expanded, unchanged }) => expanded ?? unchanged);
    const vocabulary = {
      terms: Uint32Array.from(entries, ([term]) => term),
      weights: Float32Array.from(entries, ([, rarity]) => rarity),
      unknownWeight: FEEDBACK.rare,
    };
    const weights = entries.map(([, , weight]) => weight);
    return linearModel({ ...plain, vocabulary }, weights, FEEDBACK.threshold, STEEPNESS);
  }
}
