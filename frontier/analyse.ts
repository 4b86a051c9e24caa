import type { Batch } from '../schemas/stage.js';
import type { Scored } from '../schemas/topics.js';
import { covers, type Forgotten } from './forget.js';
import { LinkGraph, type SavedGraph } from './link-graph.js';
import type { Advice, Plan } from './strategies/strategy.js';

export interface SavedAnalysis {
  readonly advice: Advice;
  readonly graph: SavedGraph;
}

/** Advice is given whenever the graph has grown by this share, so that its cost stays in proportion to the crawl's. */
const GROWTH = 1 / 40;

/** The one owner of what a crawl learns about links. It knows nothing of transports, and the crawl never waits for it. */
export class Analyse {
  readonly #graph: LinkGraph;
  #knowledge: unknown;
  /** Whether anything has changed since it was saved. */
  hasNews = false;

  /**
   * What was saved under another model is of no use. Under another strategy, its graph still is.
   * Links to what `isSeed` names are passed over as evidence.
   */
  constructor(
    private readonly plan: Plan,
    saved?: SavedAnalysis,
    isSeed?: (url: string) => boolean,
  ) {
    const isSameTopic = saved?.advice.topic === plan.topic;
    this.#graph = new LinkGraph(isSameTopic ? saved.graph : undefined, isSeed);
    if (isSameTopic && saved.advice.strategy === plan.scorer.name) this.#knowledge = saved.advice.knowledge;
    else this.#graph.arrivals = this.#graph.pages.map((page) => ({ page }));
    this.#advise();
  }

  static without({ advice, graph: saved }: SavedAnalysis, forgotten: Forgotten): SavedAnalysis {
    const graph = new LinkGraph(saved);
    graph.remove((url) => covers(forgotten, url));
    return { advice, graph: graph.save() };
  }

  /** All that has been learned so far. */
  get advice(): Advice {
    return { strategy: this.plan.scorer.name, topic: this.plan.topic, knowledge: this.#knowledge };
  }

  /** Takes scored pages from any host, and now and then gives new advice. Taking a page twice changes nothing. */
  learn(batch: Batch<Scored>): Advice | undefined {
    if (!this.plan.scorer.learn) return undefined;
    const graph = this.#graph;
    this.hasNews = true;
    for (const item of batch) graph.add(item);
    return graph.isFull || graph.arrivals.length > GROWTH * graph.pages.length ? this.#advise() : undefined;
  }

  forget(forgotten: Forgotten): void {
    this.#graph.remove((url) => covers(forgotten, url));
    this.hasNews = true;
  }

  save(): SavedAnalysis {
    this.#advise();
    this.hasNews = false;
    return { advice: this.advice, graph: this.#graph.save() };
  }

  #advise(): Advice {
    const [{ scorer }, graph] = [this.plan, this.#graph];
    if (scorer.learn && graph.arrivals.length > 0) this.#knowledge = scorer.learn(graph, this.#knowledge);
    graph.trim();
    return this.advice;
  }
}
