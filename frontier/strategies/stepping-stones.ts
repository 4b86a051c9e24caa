/** A reward two links away, by experience: where a list's entries have led to relevant pages, so may its other entries. */
import { remember, type ByPage } from './by-page.js';
import type { LinkScorer } from './link-scorer.js';
import { mostOf } from './reading.js';

interface Stone {
  readonly relevance: number;
  readonly sources: readonly number[];
  /** How many of its links were followed, and the relevance that was found beyond the off-topic ones. */
  tried: number;
  foundBeyond: number;
}

const DISCOUNT = 0.15;
/** A page is taken to start with this many links that led nowhere. */
const DOUBT = 12;
const LEAST_REWARD = 0.005;

const yieldOf = (stone: Stone | undefined): number => (stone ? stone.foundBeyond / (stone.tried + DOUBT) : 0);

export const steppingStones: LinkScorer<ByPage<Stone>> = {
  name: 'stepping stone',
  score: ({ sources }, known) => Math.min(1, DISCOUNT * mostOf(sources, (source) => yieldOf(known?.get(source)))),
  learn({ arrivals }, known = new Map<number, Stone>()) {
    for (const { page } of arrivals) {
      const { key, relevance, sources } = page;
      for (const stone of sources.flatMap((source) => known.get(source) ?? [])) {
        stone.tried++;
        const reward = (relevance * (1 - stone.relevance)) / sources.length / stone.sources.length;
        // A page that links straight to the target needed no stone.
        for (const source of reward > LEAST_REWARD ? stone.sources : [])
          if (known.has(source) && !sources.includes(source)) known.get(source)!.foundBeyond += reward;
      }
      if (page.targets.length > 0) remember(known, key, { relevance, sources, tried: 0, foundBeyond: 0 });
    }
    return known;
  },
};
