/** Links as hashed features, and a crawl's links as lessons, for the learners that take them so. */
import { logit } from '../../learn/links/logistic.js';
import { phraseOf, wordsOf } from '../../learn/links/words.js';
import { below, seededRandom } from '../../learn/random.js';
import type { LinkGraph, Node } from '../link-graph.js';
import { oncePerLink } from './reading.js';

/** Sets apart the words of one field from the same words in another. */
export const tagged = (field: number, words: readonly number[]): number[] =>
  words.map((word) => phraseOf([word, field * 7919]));

/** A number's size, as two features, so that neighbouring sizes share one. */
export const graded = (field: number, value: number): number[] =>
  tagged(field, [Math.floor(value) + 64, Math.floor(value) + 65]);

/** The words of a link's anchor, context and address. */
export const textFeatures = oncePerLink(({ naming, context }) => [
  ...tagged(1, naming.words),
  ...tagged(2, context),
  ...tagged(3, naming.addressWords),
]);

/** The words of a link's anchor, address and page's title, with what the topic model thinks of it and of its page. */
export const titledFeatures = oncePerLink(({ naming, link, contextOpinion }) => [
  ...tagged(1, naming.words),
  ...tagged(3, naming.addressWords),
  ...tagged(4, wordsOf(link.title)),
  ...graded(5, logit(link.relevance) / 2),
  ...graded(6, 3 * naming.opinion),
  ...graded(7, 3 * contextOpinion),
]);

const LEAST_REPLAYED = 60;

/** The pages that are new, among a few times as many older ones, whose labels may have changed. Links chose them all. */
export function replay({ pages, arrivals }: LinkGraph): Node[] {
  const random = seededRandom(pages.length);
  const older = Array.from({ length: LEAST_REPLAYED + 3 * arrivals.length }, () => pages[below(pages.length, random)]);
  return [...arrivals.map(({ page }) => page), ...older].filter(({ links }) => links.length > 0);
}
