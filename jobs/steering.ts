import { Subject } from 'rxjs';
import { Analyse } from '../frontier/analyse.js';
import { limitReached, type Budget, type Limit } from '../frontier/budget.js';
import { Bulletin } from '../frontier/bulletin.js';
import type { Forgotten } from '../frontier/forget.js';
import { Ledger, type LedgerOptions } from '../frontier/ledger.js';
import { openScope, type Scope, type ScopeRules } from '../frontier/scope.js';
import { openScorer, type StrategyOptions } from '../frontier/strategies/catalogue.js';
import type { LinkScorer } from '../frontier/strategies/link-scorer.js';
import { Strategy } from '../frontier/strategies/strategy.js';
import type { Batch } from '../schemas/stage.js';
import type { Scored } from '../schemas/topics.js';
import type { Cursors, FrontierStore } from '../store/frontier-store.js';
import type { Shelf } from '../store/shelf.js';
import type { ModelSettings } from '../topology.js';

export type SteeringOptions = StrategyOptions & ScopeRules & Budget;

/** Refuses options that cannot be right, before anything is written. */
export async function checkSteering(options: SteeringOptions): Promise<void> {
  await Promise.all([openScorer(options), openScope(options)]);
}

/** All that decides what one frontier wants: its ledger, scope, strategy and budget. */
export class Steering {
  readonly ledger: Ledger;
  /** Emits when something has changed that no page brought about. */
  readonly changes = new Subject<void>();
  readonly #strategy: Strategy;
  /** A frontier that is one of several has none, and takes its advice from the shelf. */
  #analyse: Analyse | undefined;
  readonly #startedAt = performance.now();

  private constructor(
    store: FrontierStore,
    private readonly scorer: LinkScorer,
    private readonly scope: Scope,
    private readonly bulletin: Bulletin,
    private readonly options: SteeringOptions & Pick<LedgerOptions, 'abroad'>,
  ) {
    this.#strategy = new Strategy(scorer);
    this.ledger = new Ledger(store, { strategy: this.#strategy, scope, abroad: options.abroad });
    if (!options.abroad) this.#analyse = new Analyse(scorer, bulletin.read('analysis'));
  }

  static async open(
    store: FrontierStore,
    shelf: Shelf,
    options: SteeringOptions & Pick<LedgerOptions, 'abroad'>,
  ): Promise<Steering> {
    return new Steering(store, await openScorer(options), await openScope(options), new Bulletin(shelf), options);
  }

  /** The limit, other than that on pages, at which the crawl is to end. */
  get limit(): Limit | undefined {
    return limitReached(this.ledger.totals, (performance.now() - this.#startedAt) / 1000, this.options);
  }

  /** Whether more URLs may come though no page is on its way. */
  get isBusy(): boolean {
    return false;
  }

  /** Names the generation whose scores will follow, at the start of each run and whenever another is adopted. */
  steerBy(generation: number, settings: Pick<ModelSettings, 'model' | 'focus'>): Promise<void> {
    return Promise.resolve(void [generation, settings]);
  }

  addSeeds(urls: Iterable<string>): void {
    for (const url of urls) this.ledger.addSeed(url);
    if (this.scope.rules.sameSite) this.ledger.reconsider('excluded');
    this.changes.next();
  }

  learn(batch: Batch<Scored>): void {
    const seen = this.ledger.learn(batch);
    const advice = this.#analyse?.learn(seen);
    if (!advice) return;
    this.#strategy.follow(advice);
    this.ledger.rescore();
  }

  /** Takes in what is new on the shelf. For a frontier that is one of several, about once a second. */
  listen(): void {}

  forget(forgotten: Forgotten): Promise<void> {
    return Promise.resolve(this.ledger.forget(forgotten));
  }

  commit(cursors: Cursors): void {
    this.ledger.commit(cursors);
  }

  /** Saves what was learned. The store stays open. */
  async close(): Promise<void> {
    if (this.#analyse && this.scorer.learn) await this.bulletin.post('analysis', this.#analyse.save());
  }
}
