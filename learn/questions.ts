/**
 * Active learning: which pages a person should label next. They are those near the line between wanted and unwanted
 * pages. A young model ranks pages better than it places that line, so the line is placed by the answers so far.
 */
import { indexOfMax } from './lesson.js';
import type { Random } from './random.js';

export interface Candidate {
  /** The model's own opinion, whatever the page's label. */
  readonly relevance: number;
  /** Set once a person has answered. */
  readonly isWanted?: boolean;
}

/** Ranks are compared by their logarithms: the tenth page differs from the twentieth as the hundredth does from the two hundredth. */
const placeOf = (rank: number): number => Math.log(rank + 1);

/** How fast wanted pages thin out across the line, how far the model's own line may be out, and how widely to ask. */
const [BLUR, DOUBT, SPREAD] = [0.4, 1.5, 0.8];
const STEP = 0.05;

/** The most probable place of the line, under a logistic likelihood and a normal prior. */
function lineThrough(ranked: readonly Candidate[], minRelevance: number): number {
  const prior = placeOf(Math.max(10, ranked.filter(({ relevance }) => relevance >= minRelevance).length));
  const answers = ranked.flatMap(({ isWanted }, rank) =>
    isWanted === undefined ? [] : [{ place: placeOf(rank), sign: isWanted ? 1 : -1 }],
  );
  const logPosterior = (line: number): number =>
    answers.reduce(
      (sum, { place, sign }) => sum - Math.log1p(Math.exp((sign * (place - line)) / BLUR)),
      -(((line - prior) / DOUBT) ** 2) / 2,
    );
  return (
    STEP * indexOfMax(Array.from({ length: placeOf(ranked.length) / STEP + 1 }, (_, step) => logPosterior(step * STEP)))
  );
}

/** Draws unlabelled pages around the line, without replacement. Drawing, unlike taking the nearest, varies them. */
export function chooseQuestions<Page extends Candidate>(
  pages: readonly Page[],
  minRelevance: number,
  count: number,
  random: Random,
): Page[] {
  const ranked = pages.toSorted((a, b) => b.relevance - a.relevance);
  const line = lineThrough(ranked, minRelevance);
  return ranked
    .map((page, rank) => {
      const logWeight = -(((placeOf(rank) - line) / SPREAD) ** 2) / 2 - placeOf(rank);
      // The largest sums of a log weight and Gumbel noise are a weighted sample.
      return { page, key: logWeight - Math.log(-Math.log(random())) };
    })
    .filter(({ page }) => page.isWanted === undefined)
    .sort((a, b) => b.key - a.key)
    .slice(0, count)
    .map(({ page }) => page);
}

const PRESUMED = 150;

/**
 * Pages that training may take to be unwanted with no one's word for it: some of the half that the model likes least.
 * Labels gather at the line, and a model that saw only those would not know what the rest of the web looks like.
 */
export function presumedUnwanted<Page extends Candidate>(pages: readonly Page[], minRelevance: number): Page[] {
  const median = pages.map(({ relevance }) => relevance).sort((a, b) => a - b)[pages.length >> 1];
  const isUnwanted = ({ relevance, isWanted }: Page): boolean =>
    isWanted === undefined && relevance <= median && relevance < minRelevance / 2;
  return pages.filter(isUnwanted).slice(0, PRESUMED);
}
