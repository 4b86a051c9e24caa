import { isOutcome, type Outcome, type Scored } from '../schemas/topics.js';
import type { Evidence } from '../store/request-table.js';
import { isCrawlable } from '../web/url.js';
import { addLink, distanceBeyond, pageKey, relevanceOf } from './evidence.js';

/** A URL in the graph. Once its page has come, its evidence stays as it was: what was known when it was chosen. */
export interface Node extends Evidence {
  readonly url: string;
  /** How `sources` name it. */
  readonly key: number;
  readonly turn: number;
  depth: number;
  /** Its place among the graph's pages, or −1 until its page has come. */
  index: number;
  /** Its page's. A visit that gave no page has 0. */
  relevance: number;
  title: string;
  targets: Node[];
}

/** A page that is new to the learners. `scored` is missing if there was no page, or if it is no longer at hand. */
export interface Arrival {
  readonly page: Node;
  readonly scored?: Scored;
}

export interface SavedGraph {
  readonly nodes: readonly (Omit<Node, 'targets'> & { readonly targets: ArrayLike<number> })[];
  readonly turns: number;
}

/** Past either limit, the older half of the pages are let go. */
const MOST = { nodes: 60_000, links: 600_000 };
const LINKS_A_PAGE = 2000;
/** Outcomes that say nothing of the link that led to them. */
const NO_LESSON = new Set(['unreachable', 'deferred', 'unchanged', 'disallowed', 'address-refused', 'image']);

/** Whether the page at `index` can have had a say in the choice of one of its targets. */
export const isOnward = (target: Node, index: number): boolean =>
  target.depth > 0 && (target.index < 0 || target.index > index);

/** The links among a crawl's latest pages. */
export class LinkGraph {
  /** In the order in which they came. */
  pages: Node[] = [];
  /** Those that have come since the learners were last called. */
  arrivals: Arrival[] = [];
  #nodes = new Map<string, Node>();
  #links = 0;
  #turns = 0;

  constructor(
    saved?: SavedGraph,
    private readonly isSeed: (url: string) => boolean = () => false,
  ) {
    if (!saved) return;
    const nodes = saved.nodes.map((node): Node => ({ ...node, targets: [] }));
    nodes.forEach((node, at) => (node.targets = Array.from(saved.nodes[at].targets, (target) => nodes[target])));
    this.#turns = saved.turns;
    this.#keep(nodes.filter(({ index }) => index >= 0).sort((a, b) => a.index - b.index));
  }

  /** Taking a page twice changes nothing. */
  add(item: Scored | Outcome): void {
    const { url, purpose, depth } = item.visit;
    if (
      !isCrawlable(url) ||
      purpose === 'robots' ||
      purpose === 'image' ||
      (isOutcome(item) && NO_LESSON.has(item.reason))
    )
      return;
    const page = this.#node(url, depth, 0);
    if (isOutcome(item) && item.reason === 'redirected') return this.#redirect(page, item.detail);
    const scored = isOutcome(item) ? undefined : item;
    if (page.index < 0) {
      // No link chose a seed, and a list of links is neither a hit nor a miss.
      if (page.sources.length > 0 && (depth === 0 || scored?.judgement.verdict === 'listing'))
        Object.assign(page, { links: [], sources: [], relevances: [] });
      page.depth = depth;
      page.index = this.pages.push(page) - 1;
      this.arrivals.push({ page, scored });
    }
    if (scored) this.#link(page, scored);
  }

  /** Bounds memory. Call it when the learners have seen every arrival. */
  trim(): void {
    this.arrivals = [];
    while (this.isFull) this.#keep(this.pages.slice(Math.ceil(this.pages.length / 2)));
  }

  get isFull(): boolean {
    return this.#nodes.size > MOST.nodes || this.#links > MOST.links;
  }

  /** Drops some URLs, and all that their pages said of others. */
  remove(covers: (url: string) => boolean): void {
    for (const node of this.#nodes.values()) {
      node.links = node.links.filter(({ from }) => !covers(from));
      node.targets = node.targets.filter(({ url }) => !covers(url));
    }
    this.arrivals = this.arrivals.filter(({ page }) => !covers(page.url));
    this.#keep(this.pages.filter(({ url }) => !covers(url)));
  }

  save(): SavedGraph {
    const places = new Map<Node, number>();
    for (const node of this.#nodes.values()) places.set(node, places.size);
    const placeOf = (target: Node): number => places.get(target)!;
    return {
      nodes: [...places.keys()].map((node) => ({ ...node, targets: node.targets.map(placeOf) })),
      turns: this.#turns,
    };
  }

  #link(page: Node, scored: Scored): void {
    const distance = distanceBeyond(scored, page.distance);
    const targets = new Set<Node>();
    page.relevance = relevanceOf(scored);
    page.title = scored.title;
    for (const { url, anchor, context } of scored.links.slice(0, LINKS_A_PAGE)) {
      const target = this.#nodes.get(url) ?? (isCrawlable(url) && this.#node(url, page.depth + 1, distance));
      if (!target || target === page) continue;
      targets.add(target);
      if (target.index >= 0 || target.depth === 0) continue;
      target.depth = Math.min(target.depth, page.depth + 1);
      addLink(
        target,
        page.key,
        { from: page.url, title: page.title, relevance: page.relevance, anchor, context },
        distance,
      );
    }
    this.#links += targets.size - page.targets.length;
    page.targets = [...targets];
  }

  /** The links to an address are evidence for the page that it leads to. */
  #redirect(node: Node, url: string): void {
    if (!isCrawlable(url) || this.#nodes.has(url)) return;
    const { links, sources, relevances } = node;
    Object.assign(this.#node(url, node.depth, node.distance), { links, sources, relevances });
  }

  #keep(pages: Node[]): void {
    const kept = new Set(pages);
    this.pages = pages;
    this.#nodes = new Map();
    this.#links = 0;
    for (const page of pages) page.targets = page.targets.filter((target) => target.index < 0 || kept.has(target));
    pages.forEach((page, index) => {
      page.index = index;
      this.#links += page.targets.length;
      for (const node of [page, ...page.targets]) this.#nodes.set(node.url, node);
    });
  }

  #node(url: string, depth: number, distance: number): Node {
    let node = this.#nodes.get(url);
    if (node) return node;
    node = {
      url,
      key: pageKey(url),
      turn: this.#turns++,
      depth: this.isSeed(url) ? 0 : depth,
      distance,
      links: [],
      sources: [],
      relevances: [],
      index: -1,
      relevance: 0,
      title: '',
      targets: [],
    };
    this.#nodes.set(url, node);
    return node;
  }
}
