/** For pages that lie deep in a site: links are sorted by how many more lie between them and a target. */
import { placeOf } from '../../learn/features/shape.js';
import { logit } from '../../learn/links/logistic.js';
import { newOrdinal, rankOf, teachRank, type Bounded, type Ordinal } from '../../learn/links/ordinal.js';
import { chancesOf, newPerceptron, teach, type Perceptron } from '../../learn/links/perceptron.js';
import { distancesToTargets } from '../../learn/links/ranks.js';
import { pathText, wordsOf } from '../../learn/links/words.js';
import { seededRandom } from '../../learn/random.js';
import { UsageError } from '../../schemas/errors.js';
import { hostOf } from '../../web/url.js';
import type { Node } from '../link-graph.js';
import { isWithinAny, parseDomains } from '../reach/domains.js';
import { webOf } from './link-analysis.js';
import { graded, replay, tagged, titledFeatures } from './link-features.js';
import type { Candidate, LinkScorer } from './link-scorer.js';
import type { Reader } from './reading.js';

/** How many levels a host's site has. The highest holds the targets. */
export type LevelCounts = { readonly most: number; of(host: string): number };

const USUAL_LEVELS = 4;
const MOST_LEVELS = 8;
/** A link is passed by those of the level above for only as long as it takes to find this many more. So none starves. */
const PATIENCE = 20_000;
/** A link is dropped when it is this surely irrelevant, by a learner that has met this many targets. */
const DROPPING = { chance: 0.98, targets: 50 };

/** Each of `typed` is `N`, for every site, or `DOMAIN=N`. */
export function parseLevels(typed: readonly (string | number)[]): LevelCounts {
  const settings = typed.map((setting) => {
    const [, domain, count] = /^\s*(?:(.+?)\s*=\s*)?(\d+)\s*$/.exec(String(setting)) ?? [];
    if (Number(count) >= 1 && Number(count) <= MOST_LEVELS)
      return { domains: domain && parseDomains(domain), count: Number(count) };
    throw new UsageError(`"${setting}" is no number of levels. Give one from 1 to ${MOST_LEVELS}, or example.org=3.`);
  });
  const usual = settings.findLast(({ domains }) => !domains)?.count ?? USUAL_LEVELS;
  return {
    most: Math.max(usual, ...settings.map(({ count }) => count)),
    of: (host) => settings.find(({ domains }) => domains && isWithinAny(host, domains))?.count ?? usual,
  };
}

interface Knowledge {
  /** Both give a distance from a target. `most` levels away is irrelevant. */
  readonly pages: Ordinal;
  readonly links: Perceptron;
  readonly most: number;
  targets: number;
}

const pageFeatures = ({ url, title, targets, relevance, depth }: Node): number[] => [
  ...tagged(1, wordsOf(title)),
  ...tagged(2, wordsOf(pathText(placeOf(url).path))),
  ...graded(3, Math.log2(1 + targets.length)),
  ...graded(4, logit(relevance) / 2),
  ...graded(5, depth),
];

/** A known path bounds a page's distance from above. Only when all its links are known is it settled. */
function boundsOf(page: Node, distance: number): Bounded {
  const isSettled = distance <= 1 || page.targets.every(({ index }) => index >= 0);
  return { features: pageFeatures(page), least: isSettled ? distance : 1, most: distance };
}

export function levels(reader: Reader, counts: LevelCounts): LinkScorer<Knowledge> {
  const { most } = counts;

  /** From 0, the lowest, where everything is until a target has been met. Nothing, if the link is irrelevant. */
  function levelOf(candidate: Candidate, known: Knowledge | undefined): number | undefined {
    if (known?.most !== most || known.targets === 0) return 0;
    const count = counts.of(hostOf(candidate.url));
    const chances = chancesOf(known.links, titledFeatures(reader.read(candidate).best));
    const irrelevant = chances.slice(count).reduce((sum, chance) => sum + chance, 0);
    if (irrelevant > DROPPING.chance && known.targets >= DROPPING.targets) return undefined;
    // Targets are rare, so a link has the highest level that it has a fair chance of reaching.
    let reached = 0;
    return (
      count -
      1 -
      Math.max(
        0,
        chances.findIndex((chance, distance) => (reached += chance) > 1 / 3 || distance === count - 1),
      )
    );
  }

  return {
    name: 'levels',
    score(candidate, known) {
      const level = levelOf(candidate, known);
      if (level === undefined) return undefined;
      const farFromHome = 1 - 1 / (1 + candidate.depth / 4);
      return 1 / (1 + candidate.turn / PATIENCE + counts.of(hostOf(candidate.url)) - 1 - level + farFromHome);
    },
    explain: (candidate, known) => ({ level: 1 + (levelOf(candidate, known) ?? -1) }),
    learn(graph, earlier) {
      const known =
        earlier?.most === most
          ? earlier
          : { pages: newOrdinal(most + 1), links: newPerceptron(most + 1, seededRandom(1)), most, targets: 0 };
      const distances = distancesToTargets(webOf(graph), most);
      known.targets += graph.arrivals.filter(({ page }) => distances[page.index] === 0).length;
      if (known.targets === 0) return known;
      for (const page of replay(graph)) {
        const bounds = boundsOf(page, distances[page.index]);
        teachRank(known.pages, bounds);
        teach(known.links, titledFeatures(reader.read(page).best), rankOf(known.pages, bounds)[0]);
      }
      return known;
    },
  };
}
