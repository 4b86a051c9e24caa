/** The worth of a page for where it may lead: an index, a directory, a list. */
import { sigmoid } from '../../learn/links/logistic.js';
import { isOnward } from '../link-graph.js';
import { remember, sumOver, type ByPage } from './by-page.js';
import type { LinkScorer } from './link-scorer.js';
import type { Reader } from './reading.js';

const WEIGHTS = { bias: 1.3, share: 1.1, depth: -0.8, keyPlural: 4, context: 1.5 };

const DISCOUNT = 0.5;
const LEAST_SHARE = 1e-5;

/**
 * Each seed has one unit of attention, which every page divides among its links. So a site's few main sections get much,
 * and each entry of a long list little. A link that names the topic in the plural is likely to lead to a list.
 */
export function gateways(reader: Reader): LinkScorer<ByPage<number>> {
  const shareOf = (sources: readonly number[], known?: ByPage<number>): number => Math.min(1, sumOver(sources, known));
  return {
    name: 'gateway',
    score(candidate, known) {
      const { keyPlural, contextOpinion } = reader.read(candidate);
      return (
        DISCOUNT *
        sigmoid(
          WEIGHTS.bias +
            WEIGHTS.share * Math.log(LEAST_SHARE + shareOf(candidate.sources, known)) +
            WEIGHTS.depth * Math.log(Math.max(1, candidate.depth)) +
            WEIGHTS.keyPlural * keyPlural +
            WEIGHTS.context * contextOpinion,
        )
      );
    },
    learn({ arrivals }, known = new Map()) {
      for (const { page } of arrivals) {
        if (!page.targets.some((target) => isOnward(target, page.index))) continue;
        const share = page.depth === 0 ? 1 : shareOf(page.sources, known);
        remember(known, page.key, share / page.targets.length);
      }
      return known;
    },
  };
}
