/** Clues that the topic model brings with it. */
import { RARE } from '../../../learn/links/guide.js';
import { phraseOf } from '../../../learn/links/words.js';
import { oncePerNaming } from '../naming.js';
import type { Clue } from '../predictor.js';
import { meanOf } from '../reading.js';

/** A link with only common words leads to a general page. */
const rarityOf = oncePerNaming(({ guide, words }) => {
  if (!guide.knowsRarities) return [0, 0];
  let most = 0;
  let unknown = 0;
  for (const word of words) {
    const rarity = guide.rarityOf(word);
    most = Math.max(most, rarity || RARE);
    if (!rarity) unknown += 1 / words.length;
  }
  return [(most - RARE + 1) / 2, unknown];
});

/** The model's opinion of the links' words and of the address. */
export const linkText: Clue<null> = {
  name: 'link text',
  measures: ['anchor', 'context', 'key word', 'spelling', 'rarity', 'unknown'],
  start: () => null,
  measure(values, _, { anchorOpinion, contextOpinion, keyWord, best: { naming } }) {
    const rarity = rarityOf(naming);
    values[0] = anchorOpinion;
    values[1] = contextOpinion;
    values[2] = keyWord;
    values[3] = naming.spellingOpinion;
    values[4] = rarity[0];
    values[5] = rarity[1];
  },
};

/** Counts from more examples than these are scaled down to them. */
const USUAL = { relevant: 20, others: 200 };
const SMOOTHING = 0.3;
const STAND_IN = 0.7;

const inExamples = oncePerNaming(({ guide: { relevant, others }, words: anchor }) => {
  if (anchor.length === 0) return [0, 0, 0];
  const phrase = phraseOf(anchor);
  const up = Math.min(1, USUAL.relevant / relevant.pages);
  const down = Math.min(1, USUAL.others / others.pages);
  const lift = (word: number): number => {
    const expected = (others.words.get(word) * relevant.pages) / others.pages;
    return Math.log((up * relevant.words.get(word) + SMOOTHING) / (up * expected + SMOOTHING));
  };
  return [
    Math.log1p(up * relevant.anchors.get(phrase)),
    Math.log1p(down * others.anchors.get(phrase)),
    (meanOf(anchor, lift) * Math.sqrt(anchor.length)) / 2,
  ];
});

/** Whether the relevant examples, or the others, have links with this anchor or speak of its words. */
export const examples: Clue<null> = {
  name: 'examples',
  measures: ['in relevant examples', 'in other examples', 'words in examples'],
  start: () => null,
  measure(values, { relevances }, { best: { naming } }) {
    const hasExamples = naming.guide.relevant.pages > 0 && naming.guide.others.pages > 0;
    // With no examples, the crawl's own off-topic pages show which URLs everybody links to.
    const figures = hasExamples
      ? inExamples(naming)
      : [0, STAND_IN * Math.log1p(relevances.reduce((sum, relevance) => sum + 1 - relevance, 0)), 0];
    for (let at = 0; at < figures.length; at++) values[at] = figures[at];
  },
};
