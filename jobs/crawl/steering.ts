import { Subject } from 'rxjs';
import { Analyse } from '../../frontier/analyse.js';
import { limitReached, type Limit } from '../../frontier/budget.js';
import { Bulletin } from '../../frontier/bulletin.js';
import type { Forgotten } from '../../frontier/forget.js';
import { Ledger, type LedgerOptions } from '../../frontier/ledger.js';
import { Reach } from '../../frontier/reach/reach.js';
import { Scope } from '../../frontier/scope.js';
import { openScorer, readSubject, type Subject as Model } from '../../frontier/strategies/catalogue.js';
import { Strategy } from '../../frontier/strategies/strategy.js';
import type { Batch } from '../../schemas/stage.js';
import type { Scored } from '../../schemas/topics.js';
import type { Cursors, FrontierStore } from '../../store/frontier-store.js';
import { NO_HOST } from '../../store/notes.js';
import type { Shelf } from '../../store/shelf.js';
import type { Prospector } from './prospector.js';
import { bearingsOf, withBearings, type SteeringOptions } from '../settings/steering-options.js';

type Options = SteeringOptions & Pick<LedgerOptions, 'abroad'>;

const SAVE_MS = 60_000;
/** Up to this many waiting requests are scored afresh at the start of a run. More keep their priorities until they are read. */
const FEW_WAITING = 24_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * All that decides what one frontier wants: its ledger, scope, strategy and budget. A frontier that is the only one also
 * runs `analyse` and the meta-search. One of several takes its advice from the shelf.
 */
export class Steering {
  readonly ledger: Ledger;
  /** Emits when something has changed that no page brought about. */
  readonly changes = new Subject<void>();
  readonly #scope: Scope;
  readonly #reach: Reach;
  readonly #bulletin: Bulletin;
  readonly #startedAt = performance.now();
  #analyse: Analyse | undefined;
  #prospector: Prospector | undefined;
  /** How many sites the scope held when the excluded requests were last judged. */
  #sites: number;
  /** What is on its way to the shelf. A failure shows on closing. */
  #posting: Promise<unknown> = Promise.resolve();
  #savedAt = performance.now();
  #timer: NodeJS.Timeout | undefined;

  private constructor(
    store: FrontierStore,
    private readonly shelf: Shelf,
    private readonly strategy: Strategy,
    private readonly options: Options,
  ) {
    const { rules } = bearingsOf(options);
    this.#bulletin = new Bulletin(shelf);
    this.#scope = new Scope(rules);
    const onSeedMoved = (host: string): void => this.#noteMovedSeed(host);
    this.#readSeedHosts();
    this.ledger = new Ledger(store, { strategy, scope: this.#scope, abroad: options.abroad, onSeedMoved });
    this.#sites = this.#scope.sites;
    this.#reach = new Reach(this.ledger, (origin) => store.robots(origin)?.text, options);
    if (this.#hasChanged('scope', rules)) this.ledger.reconsider('excluded');
    this.#awaitTimeLimit();
  }

  static async open(store: FrontierStore, shelf: Shelf, given: Options): Promise<Steering> {
    const options = given.abroad ? given : await withBearings(given, shelf);
    return new Steering(store, shelf, new Strategy({ scorer: await openScorer(options), topic: '' }), options);
  }

  /** The limit, other than that on pages, at which the crawl is to end. One of several frontiers cannot know. */
  get limit(): Limit | undefined {
    return this.options.abroad ? undefined : limitReached(this.ledger.totals, this.#seconds, this.options);
  }

  /** Whether more URLs may come though no page is on its way. */
  get isBusy(): boolean {
    return this.#prospector?.isBusy ?? false;
  }

  /** Names the model whose scores will follow, at the start of each run and whenever another generation is adopted. */
  async steerBy(model: Model): Promise<void> {
    const { options, ledger, shelf } = this;
    const { reader, terms, topic } = await readSubject(model);
    const plan = { scorer: await openScorer(options, reader), topic };
    if (options.learnFrom && !options.abroad) await (await import('./recording.js')).learnAhead(options, model, shelf);
    this.#reach.askFor(terms);
    this.strategy.adopt(plan);
    this.#analyse = options.abroad
      ? undefined
      : new Analyse(plan, this.#bulletin.read('analysis'), (url) => ledger.isSeed(url));
    const advice = this.#analyse?.advice ?? this.#bulletin.read('advice');
    if (advice) this.strategy.follow(advice);
    const isNew = this.#hasChanged('strategy', bearingsOf(options).strategy);
    if (isNew && !options.abroad) ledger.reconsider('waiting', 'excluded');
    else if (ledger.counts.waiting <= FEW_WAITING) ledger.reconsider('waiting');

    if (!options.engine || options.abroad) return;
    this.#prospector ??= new (await import('./prospector.js')).Prospector(ledger, options, shelf, () =>
      this.changes.next(),
    );
    this.#prospector.lookFor(terms);
  }

  addSeeds(urls: Iterable<string>): void {
    for (const url of urls) this.ledger.addSeed(url);
    this.#admitNewSites();
    this.changes.next();
  }

  learn(batch: Batch<Scored>): void {
    const seen = this.ledger.learn(batch);
    const advice = this.#analyse?.learn(seen);
    if (advice) this.ledger.follow(advice);
    this.#admitNewSites();
    this.#prospector?.see(seen);
  }

  /** Takes in what is new on the shelf. For a frontier that is one of several, about once a second. */
  listen(): void {
    this.#readSeedHosts();
    this.#admitNewSites();
    const advice = this.#bulletin.news('advice');
    if (advice) this.ledger.follow(advice);
    this.changes.next();
  }

  async forget(forgotten: Forgotten): Promise<void> {
    this.ledger.forget(forgotten);
    const saved = this.#analyse || this.options.abroad ? undefined : this.#bulletin.read('analysis');
    if (saved) await this.#bulletin.post('analysis', Analyse.without(saved, forgotten));
    this.#analyse?.forget(forgotten);
    await this.#save();
  }

  commit(cursors: Cursors): void {
    this.ledger.commit(cursors);
    if (performance.now() - this.#savedAt > SAVE_MS) this.#post(this.#save());
  }

  /** Saves what was learned. The store stays open. */
  async close(): Promise<void> {
    clearTimeout(this.#timer);
    await Promise.all([this.#prospector?.close(), this.#posting]);
    await this.#save();
  }

  get #seconds(): number {
    return (performance.now() - this.#startedAt) / 1000;
  }

  async #save(): Promise<void> {
    this.#savedAt = performance.now();
    if (this.#analyse?.hasNews) await this.#bulletin.post('analysis', this.#analyse.save());
  }

  #post(posting: Promise<void>): void {
    (this.#posting = Promise.all([this.#posting, posting])).catch(() => {});
  }

  #readSeedHosts(): void {
    if (!this.options.sameSite) return;
    const hosts = [...(this.#bulletin.news('seed-hosts') ?? []), ...this.#bulletin.movedSeeds];
    for (const host of hosts) this.#scope.addSeedHost(host);
  }

  #noteMovedSeed(host: string): void {
    if (this.options.sameSite && !this.#scope.hasSiteOf(host)) this.#post(this.#bulletin.postMovedSeed(host));
  }

  #admitNewSites(): void {
    if (this.#scope.sites > this.#sites) this.ledger.reconsider('excluded');
    this.#sites = this.#scope.sites;
  }

  /** Whether the stored requests were judged by other settings than these. */
  #hasChanged(kind: string, settings: unknown): boolean {
    const before = JSON.stringify(this.ledger.notes.get(NO_HOST, kind));
    this.ledger.notes.set(NO_HOST, kind, '', settings);
    return before !== JSON.stringify(settings);
  }

  #awaitTimeLimit(): void {
    const left = (this.options.maxTime ?? Infinity) - this.#seconds;
    if (left <= 0) this.changes.next();
    else if (left < Infinity)
      this.#timer = setTimeout(() => this.#awaitTimeLimit(), Math.min(LONGEST_TIMER_MS, left * 1000)).unref();
  }
}
