/** From a model's probabilities to a verdict. */
import { UNDETERMINED } from '../page/language.js';
import { UsageError } from '../schemas/errors.js';
import { CATCH_ALL, type Focus } from '../schemas/focus.js';
import type { PageKind } from '../schemas/page.js';
import { didYouMean } from '../schemas/suggest.js';
import type { Judgement } from '../schemas/topics.js';
import type { Classifier } from './classifier.js';

type Knowledge = Pick<Classifier, 'labels' | 'languages'>;

/** What a person answers of a page that is wanted, and the label of a described topic. */
export const RELEVANT = 'relevant';
export const DEFAULT_MIN_RELEVANCE = 0.5;

/** A topic includes its children: `medicine` covers `medicine/diving`. */
export const isWithin = (label: string, topic: string): boolean =>
  `${label.toLowerCase()}/`.startsWith(`${topic.toLowerCase()}/`);

/** Settles which of a model's labels are relevant: those of the topics, or else all but `other`. */
export function focusOn(
  labels: readonly string[],
  topics: readonly string[] = [],
  minRelevance = DEFAULT_MIN_RELEVANCE,
): Focus {
  const known = `Its labels are: ${labels.join(', ')}.`;
  if (!(minRelevance >= 0 && minRelevance <= 1)) throw new UsageError('The least relevance must be from 0 to 1.');
  const unknown = topics.find((topic) => !labels.some((label) => isWithin(label, topic)));
  if (unknown !== undefined)
    throw new UsageError(`The model has no label "${unknown}".${didYouMean(unknown, labels)} ${known}`);
  if (topics.length > 0)
    return { labels: labels.filter((label) => topics.some((topic) => isWithin(label, topic))), minRelevance };
  const relevant = labels.filter((label) => !isWithin(label, CATCH_ALL));
  if (relevant.length === labels.length && labels.length > 1 && minRelevance > 0) {
    throw new UsageError(`The model has no label "other", so name the relevant ones with --topic. ${known}`);
  }
  return { labels: relevant, minRelevance };
}

export function judge(
  { labels, languages }: Knowledge,
  focus: Focus,
  language: string,
  likelihoods: ArrayLike<number>,
): Judgement {
  const probabilities: Record<string, number> = {};
  let best = 0;
  let relevance = 0;
  for (let at = 0; at < labels.length; at++) {
    probabilities[labels[at]] = likelihoods[at];
    if (likelihoods[at] > likelihoods[best]) best = at;
    if (focus.labels.includes(labels[at])) relevance = Math.min(1, relevance + likelihoods[at]);
  }
  const covered = focus.minRelevance === 0 || language === UNDETERMINED || (languages?.includes(language) ?? true);
  return {
    label: labels[best],
    probabilities,
    relevance,
    verdict: !covered ? 'other-language' : relevance >= focus.minRelevance ? 'relevant' : 'off-topic',
  };
}

/** The model's own relevance, which is all that a label leaves of its opinion. */
export const relevanceOf = (probabilities: Judgement['probabilities'], { labels }: Focus): number =>
  labels.reduce((sum, label) => sum + (probabilities[label] ?? 0), 0);

/**
 * Whether a person's label is of the topic. One that the model does not know is, if it lies within one that is. So is
 * `relevant`, with any model but one that is asked for its `other` pages.
 */
export const isInFocus = ({ labels }: Focus, label: string): boolean =>
  labels.some((topic) => isWithin(label, topic)) || (isWithin(label, RELEVANT) && !labels.includes(CATCH_ALL));

/** A person's label comes before the model's opinion and before any guess at the page's kind, but not before `noindex`. */
export function overrule(opinion: Judgement, focus: Focus, kind: PageKind, label: string | undefined): Judgement {
  if (label === undefined || kind === 'noindex') return kind === 'content' ? opinion : { ...opinion, verdict: kind };
  const relevance = Number(isInFocus(focus, label));
  return { ...opinion, label, relevance, verdict: relevance >= focus.minRelevance ? 'relevant' : 'off-topic' };
}
