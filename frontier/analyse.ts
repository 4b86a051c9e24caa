import type { Batch } from '../schemas/stage.js';
import type { Scored } from '../schemas/topics.js';
import { LinkGraph } from './link-graph.js';
import type { LinkScorer } from './strategies/link-scorer.js';
import type { Advice } from './strategies/strategy.js';

export interface SavedAnalysis {
  readonly advice: Advice;
}

/** The one owner of what a crawl learns about links. It knows nothing of transports, and the crawl never waits for it. */
export class Analyse {
  #graph = new LinkGraph();
  #knowledge: unknown;
  #advisedAt = 0;

  /** `saved` is what `save` gave. */
  constructor(
    private readonly scorer: LinkScorer,
    saved?: SavedAnalysis,
  ) {
    const advice = saved?.advice;
    if (advice?.strategy === scorer.name) this.#knowledge = advice.knowledge;
  }

  /** All that has been learned so far. */
  get advice(): Advice {
    return { strategy: this.scorer.name, knowledge: this.#knowledge };
  }

  /** Takes scored pages from any host, and now and then gives new advice. Taking a page twice changes nothing. */
  learn(batch: Batch<Scored>): Advice | undefined {
    if (!this.scorer.learn) return undefined;
    for (const item of batch) this.#graph.add(item);
    const { length } = this.#graph.pages;
    if (length <= this.#advisedAt * 1.1) return undefined;
    this.#advisedAt = length;
    this.#knowledge = this.scorer.learn(this.#graph, this.#knowledge);
    return this.advice;
  }

  forget(forgotten: { readonly url: string } | { readonly host: string }): void {
    this.#graph = forgotten && new LinkGraph();
  }

  save(): SavedAnalysis {
    return { advice: this.advice };
  }
}
