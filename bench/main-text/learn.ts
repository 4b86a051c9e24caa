// Learns the lexicons and the two forests. Whatever a forest learns from was scored without that page's site, as a new page is.
import { useWeights, type Weights } from '../../page/main-text/judge.js';
import { boost } from './boost.js';
import { examplesOf, type Lesson } from './lessons.js';
import { partOf } from './sets.js';

const [FIRST_TREES, SECOND_TREES] = [250, 250];
const PARTS = 8;
/** A word has a score if this many sites use it. It is drawn to zero as if by this many more. */
const [LEAST_SITES, PRIOR_SITES] = [3, 4];
/** A site's vote on a word counts in full once the word's segments weigh this much. */
const FULL_VOTE = 0.3;

const logit = (probability: number): number => Math.log(probability / (1 - probability));

/** Each word's log odds of standing in main text, with a vote a site. */
function lexiconOf(lessons: readonly Lesson[], kind: 'names' | 'words'): string {
  const words = new Map<number, { sites: Set<string>; votes: number; main: number }>();
  let [allVotes, allMain] = [0, 0];
  for (const { page, [kind]: votes } of lessons) {
    for (const [hash, { weight, main }] of votes) {
      const word = words.get(hash) ?? words.set(hash, { sites: new Set(), votes: 0, main: 0 }).get(hash)!;
      if (word.sites.has(page.site)) continue;
      const vote = Math.min(1, weight / FULL_VOTE);
      word.sites.add(page.site);
      word.votes += vote;
      word.main += (vote * main) / weight;
      allVotes += vote;
      allMain += (vote * main) / weight;
    }
  }
  const prior = allMain / allVotes;
  const entries = [...words].flatMap(([hash, { sites, votes, main }]) => {
    const score = Math.round(24 * (logit((main + PRIOR_SITES * prior) / (votes + PRIOR_SITES)) - logit(prior)));
    return sites.size < LEAST_SITES || Math.abs(score) < 6
      ? []
      : [hash, hash >> 8, Math.max(-127, Math.min(127, score))];
  });
  return Buffer.from(entries).toString('base64');
}

const lexiconsOf = (lessons: readonly Lesson[]) => ({
  nameLexicon: lexiconOf(lessons, 'names'),
  textLexicon: lexiconOf(lessons, 'words'),
});

export function learn(lessons: readonly Lesson[]): Weights {
  const partOfLesson = new Map(lessons.map((lesson) => [lesson, partOf(lesson.page, PARTS, 'stacking')]));
  const parts = Array.from({ length: PARTS }, (_, part) => ({
    own: lessons.filter((lesson) => partOfLesson.get(lesson) === part),
    lexicons: lexiconsOf(lessons.filter((lesson) => partOfLesson.get(lesson) !== part)),
  }));
  const forestOf = (examples: Parameters<typeof boost>[0], trees: number): string =>
    boost(examples, trees).toString('base64');

  const firstLooks = parts.map(({ own, lexicons }) => {
    useWeights({ ...lexicons, firstForest: '', secondForest: '' });
    return own.flatMap((lesson) => examplesOf(lesson, 'firstFeatures'));
  });
  const withoutHalf = [0, 1].map((half) =>
    forestOf(firstLooks.filter((_, part) => part % 2 !== half).flat(), FIRST_TREES),
  );
  const secondLooks = parts.flatMap(({ own, lexicons }, part) => {
    useWeights({ ...lexicons, firstForest: withoutHalf[part % 2], secondForest: '' });
    return own.flatMap((lesson) => examplesOf(lesson, 'allFeatures'));
  });
  return {
    ...lexiconsOf(lessons),
    firstForest: forestOf(firstLooks.flat(), FIRST_TREES),
    secondForest: forestOf(secondLooks, SECOND_TREES),
  };
}
