/** Clues that the topic model brings with it. */
import { RARE } from '../../../learn/links/guide.js';
import { phraseOf } from '../../../learn/links/words.js';
import type { Clue } from '../predictor.js';
import { meanOf, mostOf, oncePerLink } from '../reading.js';

/** A link with only common words leads to a general page. */
const rarityOf = oncePerLink(({ guide, anchor }) => {
  if (!guide.knowsRarities) return [0, 0];
  return [
    (mostOf(anchor, (word) => guide.rarityOf(word) ?? RARE) - RARE + 1) / 2,
    meanOf(anchor, (word) => Number(guide.rarityOf(word) === undefined)),
  ];
});

/** The model's opinion of the links' words and of the address. */
export const linkText: Clue<null> = {
  name: 'link text',
  measures: ['anchor', 'context', 'key word', 'spelling', 'rarity', 'unknown'],
  start: () => null,
  measure: (_, readings) => [
    mostOf(readings, ({ anchorOpinion }) => anchorOpinion),
    meanOf(readings, ({ contextOpinion }) => contextOpinion),
    mostOf(readings, ({ keyWord }) => keyWord),
    readings[0].spellingOpinion,
    ...rarityOf(readings[0]),
  ],
};

/** Counts from more examples than these are scaled down to them. */
const USUAL = { relevant: 20, others: 200 };
const SMOOTHING = 0.3;
const STAND_IN = 0.7;

const inExamples = oncePerLink(({ guide: { relevant, others }, anchor }) => {
  if (anchor.length === 0) return [0, 0, 0];
  const phrase = phraseOf(anchor);
  const [up, down] = [Math.min(1, USUAL.relevant / relevant.pages), Math.min(1, USUAL.others / others.pages)];
  const lift = (word: number): number => {
    const expected = ((others.words.get(word) ?? 0) * relevant.pages) / others.pages;
    return Math.log((up * (relevant.words.get(word) ?? 0) + SMOOTHING) / (up * expected + SMOOTHING));
  };
  return [
    Math.log1p(up * (relevant.anchors.get(phrase) ?? 0)),
    Math.log1p(down * (others.anchors.get(phrase) ?? 0)),
    (meanOf(anchor, lift) * Math.sqrt(anchor.length)) / 2,
  ];
});

/** Whether the relevant examples, or the others, have links with this anchor or speak of its words. */
export const examples: Clue<null> = {
  name: 'examples',
  measures: ['in relevant examples', 'in other examples', 'words in examples'],
  start: () => null,
  measure({ relevances }, [best]) {
    if (best.guide.relevant.pages > 0 && best.guide.others.pages > 0) return inExamples(best);
    // With no examples, the crawl's own off-topic pages show which URLs everybody links to.
    return [0, STAND_IN * Math.log1p(relevances.reduce((sum, relevance) => sum + 1 - relevance, 0)), 0];
  },
};
