/** Clues from the pages that link to a URL. */
import { logit } from '../../../learn/links/logistic.js';
import { wordsOf } from '../../../learn/links/words.js';
import type { Link } from '../../../schemas/page.js';
import { isOnward } from '../../link-graph.js';
import { remember, type ByPage } from '../by-page.js';
import type { Clue } from '../predictor.js';
import { meanOf, type Reader } from '../reading.js';

export const linkingPages: Clue<null> = {
  name: 'linking pages',
  measures: ['mean relevance', 'other links'],
  start: () => null,
  measure(values, { relevances }) {
    let sum = 0;
    for (let at = 0; at < relevances.length; at++) sum += relevances[at];
    values[0] = sum / relevances.length;
    values[1] = Math.log1p(relevances.length - sum);
  },
};

/** What has come of one page's links. */
interface Hub {
  readonly relevance: number;
  /** The model's opinion of its links as a whole. */
  readonly opinion: number;
  tried: number;
  /** The summed relevance of those tried. */
  found: number;
  /** The log odds that one more will be relevant. */
  odds: number;
}

/** A page's own relevance counts for as much as this many of its links. */
const PRIOR_LINKS = 3;
const LINKS_SAMPLED = 6;
/** A link to a page that was fetched before was not put to the test, and counts for less. */
const HINDSIGHT = 0.5;

const oddsOf = (relevance: number, found = 0, tried = 0): number =>
  logit((found + PRIOR_LINKS * (0.03 + 0.35 * relevance)) / (tried + PRIOR_LINKS)) / 2 + 1;

function credit(hub: Hub, found: number, tried: number): void {
  hub.found += found;
  hub.tried += tried;
  hub.odds = oddsOf(hub.relevance, hub.found, hub.tried);
}

function opinionOfList({ guide }: Reader, links: readonly Link[]): number {
  const step = Math.ceil(links.length / LINKS_SAMPLED);
  const sample = links.filter((_, at) => at % step === step >> 1);
  return (2 * meanOf(sample, ({ context }) => guide.opinionOf(wordsOf(context))) * links.length) / (links.length + 2);
}

/** Co-citation, as a bandit sees it: each linking page is an arm, and what its other links gave says what this one will. */
export const hubs = (reader: Reader): Clue<ByPage<Hub>> => ({
  name: 'hubs',
  measures: ['mean yield', 'best yield', 'list'],
  start: () => new Map(),
  measure(values, { sources, relevances }, _, known) {
    let sum = 0;
    let best = -Infinity;
    let list = -Infinity;
    for (let at = 0; at < sources.length; at++) {
      const hub = known.get(sources[at]);
      const odds = hub?.odds ?? oddsOf(relevances[at]);
      sum += odds;
      best = Math.max(best, odds);
      list = Math.max(list, hub?.opinion ?? 0);
    }
    values[0] = sum / sources.length;
    values[1] = best;
    values[2] = list;
  },
  observe({ page: { key, relevance, sources, targets, index }, scored }, _, known) {
    for (let at = 0; at < sources.length; at++) {
      const hub = known.get(sources[at]);
      if (hub) credit(hub, relevance, 1);
    }
    if (!targets.some((target) => isOnward(target, index))) return;
    const hub = { relevance, opinion: opinionOfList(reader, scored?.links ?? []), tried: 0, found: 0, odds: 0 };
    let found = 0;
    let tried = 0;
    for (const target of targets) {
      if (target.index < 0 || target.index >= index) continue;
      found += target.relevance;
      tried++;
    }
    credit(hub, HINDSIGHT * found, HINDSIGHT * tried);
    remember(known, key, hub);
  },
});
