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
  /** Writes the measures to `values`. */
  measure(values: Float64Array, candidate: Candidate, reading: Reading, memory: Memory): void;
  /** `surprise` is by how much the page was more relevant than the other clues foretold. A seed has no reading. */
  observe?(arrival: Arrival, reading: Reading | undefined, memory: Memory, surprise: number): void;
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
  const ends = clues.map(({ measures }) => names.indexOf(measures.at(-1)!) + 1);
  const parts = ends.map((end, clue) => values.subarray(ends[clue - 1] ?? 1, end));
  const labels = clues.map(({ name }) => `odds from ${name}`);
  let blank: Knowledge | undefined;

  /** Leaves the measures in `values`, and gives the log odds. */
  function measure(candidate: Candidate, reading: Reading, { belief, memories }: Knowledge): number {
    for (let clue = 0; clue < clues.length; clue++)
      clues[clue].measure(parts[clue], candidate, reading, memories[clue]);
    return dot(belief.weights, values);
  }

  /** What a clue adds to the log odds of the candidate that was last measured. */
  const shareOf = (clue: number, { belief }: Knowledge): number =>
    dot(belief.weights, values, ends[clue] - parts[clue].length, ends[clue]);

  function observe(arrival: Arrival, knowledge: Knowledge): void {
    const { page } = arrival;
    const reading = page.links.length > 0 ? reader.read(page) : undefined;
    const odds = reading ? measure(page, reading, knowledge) : 0;
    for (let clue = 0; clue < clues.length; clue++) {
      if (!clues[clue].observe) continue;
      const surprise = reading ? page.relevance - sigmoid(odds - shareOf(clue, knowledge)) : 0;
      clues[clue].observe!(arrival, reading, knowledge.memories[clue], surprise);
    }
    if (!reading) return;
    revise(knowledge.belief, values, page.relevance);
    doubt(knowledge.belief, variances, DRIFT);
  }

  return {
    name: 'chance of relevance',
    score: (candidate, knowledge = (blank ??= start())) =>
      sigmoid(measure(candidate, reader.read(candidate), knowledge)),
    explain(candidate, knowledge = (blank ??= start())) {
      const figures: Record<string, number> = {};
      measure(candidate, reader.read(candidate), knowledge);
      for (let clue = 0; clue < clues.length; clue++) figures[labels[clue]] = shareOf(clue, knowledge);
      return figures;
    },
    learn({ arrivals }, knowledge = start()) {
      for (const arrival of arrivals) observe(arrival, knowledge);
      return knowledge;
    },
  };
}
