/** A mix of similarity measures and link scores, bred to rank the relevant pages of a recorded crawl first. */
import { averagePrecision, evolve, type Genome } from '../../learn/links/evolution.js';
import { dot } from '../../learn/links/logistic.js';
import { bm25, cosine, jaccard, type Weighted } from '../../learn/links/similarity.js';
import { countIn, wordIn, wordsOf } from '../../learn/links/words.js';
import { seededRandom } from '../../learn/random.js';
import { byRelevance } from './best-first.js';
import { remember, type ByPage } from './by-page.js';
import { coCitation, hits, pageRank } from './link-analysis.js';
import type { Candidate, LinkScorer } from './link-scorer.js';
import { meanOf, oncePerLink, type Reader } from './reading.js';

const LINK_SCORERS: readonly LinkScorer[] = [byRelevance, pageRank, hits, coCitation];
const SIMILARITIES = ['cosine', 'Jaccard', 'BM25'];
const GENES = [
  ...['title', 'anchors', 'body'].flatMap((field) => SIMILARITIES.map((measure) => `${measure} of ${field}`)),
  ...LINK_SCORERS.map(({ name }) => name),
];
const USUAL_LENGTHS = { title: 5, anchors: 12, body: 600 };
const MOST_LESSONS = 2000;
const GENERATIONS = 15;
/** The mix is bred again when the crawl has grown by this factor. */
const GROWTH = 1.5;

interface Knowledge {
  genome: Genome;
  /** Each measure's mean over the lessons, which puts all on one scale. */
  scales: readonly number[];
  linkScores: readonly unknown[];
  readonly bodies: ByPage<readonly number[]>;
  /** The measures of the latest pages, as they were before each page came. */
  lessons: { readonly measures: readonly number[]; readonly reward: number }[];
  seen: number;
  bredAt: number;
}

const start = (): Knowledge => ({
  genome: GENES.map(() => 0.5),
  scales: GENES.map(() => 0.05),
  ...{ linkScores: [], bodies: new Map(), lessons: [], seen: 0, bredAt: 10 },
});

const once = (words: readonly number[]): Weighted => new Map(words.map((word) => [word, 1]));

const similarities = (topic: Weighted, text: Weighted, usualLength: number): number[] => [
  cosine(topic, text),
  jaccard(topic, text),
  bm25(topic, text, usualLength),
];

const linkSimilarities = oncePerLink(({ naming: { guide, words: anchor }, link, context }) => [
  ...similarities(guide.keyWords, once(wordsOf(link.title)), USUAL_LENGTHS.title),
  ...similarities(
    guide.keyWords,
    new Map([...once(context), ...anchor.map((word) => [word, 3] as const)]),
    USUAL_LENGTHS.anchors,
  ),
]);

const scaled = (measures: readonly number[], scales: readonly number[]): number[] =>
  measures.map((measure, gene) => measure / (measure + scales[gene]));

function breed(known: Knowledge): void {
  const { lessons } = known;
  known.scales = GENES.map((_, gene) => meanOf(lessons, ({ measures }) => measures[gene]) + 1e-6);
  const rows = lessons.map(({ measures }) => scaled(measures, known.scales));
  const rewards = lessons.map(({ reward }) => reward);
  const fitnessOf = (genome: Genome): number =>
    averagePrecision(
      rows.map((row) => dot(genome, row)),
      rewards,
    );
  known.genome = evolve(known.genome, fitnessOf, GENERATIONS, seededRandom(known.seen));
  known.bredAt = known.seen;
}

export function genetic(reader: Reader): LinkScorer<Knowledge> {
  function measuresOf(candidate: Candidate, known: Knowledge): number[] {
    const links = reader.read(candidate).each.map(linkSimilarities);
    const bodies = candidate.sources.map((source) => known.bodies.get(source) ?? [0, 0, 0]);
    const meansOf = (rows: (readonly number[])[]): number[] => rows[0].map((_, at) => meanOf(rows, (row) => row[at]));
    const linkScores = LINK_SCORERS.map((scorer, at) => scorer.score(candidate, known.linkScores[at])!);
    return [...meansOf(links), ...meansOf(bodies), ...linkScores];
  }
  const sharesOf = (candidate: Candidate, known = start()): number[] => {
    const total = known.genome.reduce((sum, gene) => sum + gene, 1e-6);
    return scaled(measuresOf(candidate, known), known.scales).map(
      (measure, at) => (measure * known.genome[at]) / total,
    );
  };

  return {
    name: 'genetic',
    score: (candidate, known) => sharesOf(candidate, known).reduce((sum, share) => sum + share),
    explain: (candidate, known) =>
      Object.fromEntries(sharesOf(candidate, known).map((share, at) => [GENES[at], share])),
    learn(graph, known = start()) {
      for (const { page, scored } of graph.arrivals) {
        if (page.links.length > 0) known.lessons.push({ measures: measuresOf(page, known), reward: page.relevance });
        const body = new Map(Array.from(scored?.words ?? [], (counted) => [wordIn(counted), countIn(counted)]));
        remember(known.bodies, page.key, similarities(reader.guide.keyWords, body, USUAL_LENGTHS.body));
      }
      known.seen += graph.arrivals.length;
      known.lessons = known.lessons.slice(-MOST_LESSONS);
      known.linkScores = LINK_SCORERS.map((scorer) => scorer.learn?.(graph, undefined));
      if (known.seen > GROWTH * known.bredAt && known.lessons.some(({ reward }) => reward >= 0.5)) breed(known);
      return known;
    },
  };
}
