/** Strategies that rank pages by the links among them. A URL is worth what the pages that link to it pass on. */
import * as ranks from '../../learn/links/ranks.js';
import type { LinkGraph } from '../link-graph.js';
import { sumOver, type ByPage } from './by-page.js';
import type { LinkScorer } from './link-scorer.js';

export const webOf = ({ pages }: LinkGraph): ranks.Web => ({
  links: pages.map(({ targets }) => targets.map(({ index }) => index).filter((index) => index >= 0)),
  degrees: pages.map(({ targets }) => targets.length),
  relevances: pages.map(({ relevance }) => relevance),
});

function passedOn(name: string, worthOfLinks: (web: ranks.Web) => Float64Array): LinkScorer<ByPage<number>> {
  return {
    name,
    score({ sources }, known) {
      const sum = sumOver(sources, known);
      return sum / (1 + sum);
    },
    learn(graph) {
      const worth = worthOfLinks(webOf(graph));
      return new Map(graph.pages.map(({ key }, page) => [key, worth[page]]));
    },
  };
}

export const pageRank = passedOn('pagerank', (web) =>
  ranks.pageRank(web).map((rank, page) => rank / (web.degrees[page] || 1)),
);
export const hits = passedOn('hits', (web) => ranks.hubScores(web).map((score) => score / 10));
export const coCitation = passedOn('co-citation', ranks.coCitations);
