/** Link analysis, by power iteration. */

/** Pages by number. `links` gives the pages that each links to, and `degrees` counts its links to unknown pages too. */
export interface Web {
  readonly links: readonly (readonly number[])[];
  readonly degrees: readonly number[];
  readonly relevances: readonly number[];
}

const DAMPING = 0.85;
/** Keeps every page in play while none is relevant. */
const LEAST_BIAS = 1e-4;

/** Scales numbers to a mean of 1. */
function normalized(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return mean > 0 ? values.map((value) => value / mean) : values;
}

/**
 * r = d Mᵀr + (what is lost) b, where the surfer jumps by b, in proportion to relevance, whenever it tires or leaves the
 * known pages. The ranks have a mean of 1.
 */
export function pageRank({ links, degrees, relevances }: Web, rounds = 12): Float64Array {
  const bias = normalized(Float64Array.from(relevances, (relevance) => relevance + LEAST_BIAS));
  let ranks = bias;
  for (let round = 0; round < rounds; round++) {
    const next = new Float64Array(ranks.length);
    let lost = ranks.length;
    links.forEach((targets, page) => {
      const share = (DAMPING * ranks[page]) / (degrees[page] || 1);
      for (const target of targets) next[target] += share;
      lost -= share * targets.length;
    });
    ranks = next.map((rank, page) => rank + (lost * bias[page]) / ranks.length);
  }
  return ranks;
}

/**
 * HITS, with each authority weighted by its relevance so that the hubs do not drift off the topic, and each hub by the
 * root of its degree so that mere length earns little. The hub scores have a mean of 1.
 */
export function hubScores({ links, degrees, relevances }: Web, rounds = 4): Float64Array {
  let hubs: Float64Array = new Float64Array(links.length).fill(1);
  for (let round = 0; round < rounds; round++) {
    const authorities = new Float64Array(links.length);
    links.forEach((targets, page) => {
      for (const target of targets) authorities[target] += hubs[page] * (relevances[target] + LEAST_BIAS);
    });
    const scoreOf = (targets: readonly number[], page: number): number =>
      targets.reduce((sum, target) => sum + authorities[target], 0) / Math.sqrt(degrees[page] || 1);
    hubs = normalized(Float64Array.from(links, scoreOf));
  }
  return hubs;
}

/** For each page, the share of its known targets that are relevant, drawn toward none where they are few. */
export const coCitations = ({ links, relevances }: Web): Float64Array =>
  Float64Array.from(links, (targets) => targets.reduce((sum, at) => sum + relevances[at], 0) / (targets.length + 2));

/** Each page's discounted reward on the best path that starts at it: Q = r + (1 − r) γ max Q′. */
export function futureRewards({ links, relevances }: Web, discount = 0.5, horizon = 4): Float64Array {
  let values = Float64Array.from(relevances);
  for (let step = 0; step < horizon; step++) {
    const onward = values;
    values = onward.map((_, page) => {
      const best = links[page].reduce((most, target) => Math.max(most, onward[target]), 0);
      return relevances[page] + (1 - relevances[page]) * discount * best;
    });
  }
  return values;
}

/** How many links lie between each page and the nearest target, or `limit` if at least that many do, as far as is known. */
export function distancesToTargets({ links, relevances }: Web, limit: number): Uint8Array {
  const distances = Uint8Array.from(relevances, (relevance) => (relevance >= 0.5 ? 0 : limit));
  for (let distance = 1; distance < limit; distance++) {
    links.forEach((targets, page) => {
      if (distances[page] === limit && targets.some((target) => distances[target] === distance - 1))
        distances[page] = distance;
    });
  }
  return distances;
}
