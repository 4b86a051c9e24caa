/** The chance that a URL is relevant, from clues whose weights go on being learned as the crawl grows. */
import { believe, dot, doubt, revise, sigmoid, type Belief } from '../../learn/links/logistic.js';
import type { Arrival } from '../link-graph.js';
import type { Candidate, LinkScorer } from './link-scorer.js';
import type { Reader, Reading } from './reading.js';

/** A few measures of a candidate that have one source. */
export interface Clue<Memory = unknown> {
  readonly name: string;
  /** A name for each measure. */
  readonly measures: readonly string[];
  start(): Memory;
  /** `readings` are those of the candidate's links. */
  measure(candidate: Candidate, readings: readonly Reading[], memory: Memory): readonly number[];
  /** `surprise` is by how much the page was more relevant than the other clues foretold. */
  observe?(arrival: Arrival, readings: readonly Reading[], memory: Memory, surprise: number): void;
}

/** For each measure, and for `bias`: the weight that a crawl starts with, and the variance of that belief. */
export type Priors = Readonly<Record<string, readonly [weight: number, variance: number]>>;

interface Knowledge {
  readonly belief: Belief;
  readonly memories: readonly unknown[];
}

/** The share of its first doubt that comes back to each weight with each page. */
const DRIFT = 1e-4;

export function predictor(reader: Reader, clues: readonly Clue[], priors: Priors): LinkScorer<Knowledge> {
  const names = ['bias', ...clues.flatMap(({ measures }) => measures)];
  const [weights, variances] = [0, 1].map((column) => names.map((name) => priors[name][column]));
  const start = (): Knowledge => ({ belief: believe(weights, variances), memories: clues.map((clue) => clue.start()) });
  const values = new Float64Array(names.length).fill(1);
  let blank: Knowledge | undefined;

  /** Leaves the measures in `values`, and gives the log odds. */
  function measure(candidate: Candidate, { belief, memories }: Knowledge): number {
    const readings = reader.readAll(candidate);
    for (let clue = 0, at = 1; clue < clues.length; clue++)
      for (const value of clues[clue].measure(candidate, readings, memories[clue])) values[at++] = value;
    return dot(belief.weights, values);
  }

  /** What each clue adds to the log odds of the candidate that was last measured. */
  function shares({ belief }: Knowledge): number[] {
    let at = 1;
    return clues.map(({ measures }) => dot(belief.weights, values, at, (at += measures.length)));
  }

  function observe(arrival: Arrival, knowledge: Knowledge): void {
    const { page } = arrival;
    let surprises = clues.map(() => 0);
    if (page.links.length > 0) {
      const odds = measure(page, knowledge);
      surprises = shares(knowledge).map((share) => page.relevance - sigmoid(odds - share));
      revise(knowledge.belief, values, page.relevance);
      doubt(knowledge.belief, variances, DRIFT);
    }
    const readings = reader.readAll(page);
    clues.forEach((clue, at) => clue.observe?.(arrival, readings, knowledge.memories[at], surprises[at]));
  }

  return {
    name: 'chance of relevance',
    score: (candidate, knowledge = (blank ??= start())) => sigmoid(measure(candidate, knowledge)),
    explain(candidate, knowledge = (blank ??= start())) {
      measure(candidate, knowledge);
      return Object.fromEntries(shares(knowledge).map((share, at) => [`odds from ${clues[at].name}`, share]));
    },
    learn({ arrivals }, knowledge = start()) {
      for (const arrival of arrivals) observe(arrival, knowledge);
      return knowledge;
    },
  };
}
