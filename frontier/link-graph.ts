import { isOutcome, type Outcome, type Scored } from '../schemas/topics.js';
import type { Evidence } from '../store/request-table.js';
import { isCrawlable } from '../web/url.js';
import { addLink, distanceBeyond, pageKey, relevanceOf } from './evidence.js';

/** A URL in the graph. Its evidence stays as it was when its page came. */
export interface Node extends Evidence {
  readonly url: string;
  readonly key: number;
  readonly turn: number;
  depth: number;
  /** Its page's, once that has come. */
  relevance?: number;
  /** What its page links to. */
  targets: Node[];
}

export interface PageNode extends Node {
  relevance: number;
}

/** The links among the latest pages of a crawl. */
export class LinkGraph {
  /** In the order in which they came. */
  pages: PageNode[] = [];
  readonly #nodes = new Map<string, Node>();

  add(item: Scored | Outcome): void {
    if (isOutcome(item)) return;
    const { url: from, depth } = item.visit;
    const page = this.#node(from, depth, 0);
    const relevance = relevanceOf(item);
    if (page.relevance === undefined) this.pages.push(page as PageNode);
    page.relevance = relevance;
    const distance = distanceBeyond(item, page.distance);
    page.targets = [];
    for (const { url, anchor, context } of item.links) {
      if (!isCrawlable(url)) continue;
      const target = this.#node(url, depth + 1, distance);
      page.targets.push(target);
      if (target.relevance === undefined) addLink(target, page.key, { from, relevance, anchor, context }, distance);
    }
  }

  #node(url: string, depth: number, distance: number): Node {
    let node = this.#nodes.get(url);
    if (node) return node;
    const [key, turn] = [pageKey(url), this.#nodes.size];
    node = {
      url,
      key,
      turn,
      depth,
      distance,
      links: [],
      sources: [],
      relevances: [],
      relevance: undefined,
      targets: [],
    };
    this.#nodes.set(url, node);
    return node;
  }
}
