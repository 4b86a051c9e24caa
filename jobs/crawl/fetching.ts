import { asyncScheduler, fromEvent, lastValueFrom, merge, Subject, tap, type Observable } from 'rxjs';
import type { Limit } from '../../frontier/budget.js';
import { Frontier } from '../../frontier/frontier.js';
import type { Ledger } from '../../frontier/ledger.js';
import type { Peers } from '../../frontier/robots-errands.js';
import type { Metrics } from '../../runtime/metrics.js';
import type { Batch } from '../../schemas/stage.js';
import type { Scored } from '../../schemas/topics.js';
import type { Log } from '../../stages/capture.js';
import type { FrontierStore } from '../../store/frontier-store.js';
import { acquiring } from '../../topology.js';
import { covers, type Forgotten } from '../folder/controls.js';
import { DEFAULT_MAX_PAGES, watchOptionsOf, type FetchOptions } from '../settings/fetch-options.js';
import { SETTINGS } from '../settings/index.js';
import type { Steering } from './steering.js';
import { Transport } from './transport.js';

/** Where fetching runs: over a folder's capture, or over a topic. */
export interface FetchSite {
  /** Its `append` resolves once the visits are in the capture. */
  readonly log: Log;
  readonly metrics: Metrics;
  /** Emits when one of the answers below may have changed. */
  readonly changes: Observable<unknown>;
  /** Without room, nothing is handed out, and large downloads wait. */
  hasRoom(): boolean;
  /** Whether every captured page has been scored, so that no more links can come. */
  isScored(): boolean;
  /** The budget in force, in place of the option. */
  maxPages?(): number;
  /** Told the capture's position up to which the ledger has settled the visits. */
  settled?(cursor: number): void;
  /** When an earlier run may last have asked a host. It may lie in the future. */
  readonly lastRunEndedAt?: number;
  /** When the crawl was started, if before now. A refresh leaves out the pages that were checked since. */
  readonly startedAt?: number;
  readonly abroad?: Peers;
}

export type FetchEnding = NonNullable<Frontier['ending']> | Limit;

/** A steady clock, so that setting the system's does not shorten a delay. */
export const now = (): number => performance.timeOrigin + performance.now();

/** Runs the frontier and fetch, which fill the capture. */
export class Fetching {
  readonly ledger: Ledger;
  readonly #frontier: Frontier;
  readonly #changes = new Subject<void>();
  #transport: Transport | undefined;
  #isPaused = false;

  /** Bring the ledger up to the capture's end first. */
  constructor(
    store: FrontierStore,
    private readonly steering: Steering,
    private readonly options: FetchOptions,
    private readonly site: FetchSite,
  ) {
    const {
      maxPages = DEFAULT_MAX_PAGES,
      delay = SETTINGS.delay.default,
      concurrency = SETTINGS.concurrency.default,
      render = true,
    } = options;
    this.ledger = steering.ledger;
    this.#frontier = new Frontier(this.ledger, store, {
      delayMs: delay * 1000,
      concurrency,
      maxPages: () => site.maxPages?.() ?? maxPages,
      now,
      lastRunEndedAt: site.lastRunEndedAt,
      peers: site.abroad,
      renders: render,
      watch: watchOptionsOf(options, site.startedAt ?? now()),
    });
    site.metrics.of('frontier').queueDepth = () => this.ledger.counts.waiting;
    site.metrics.of('fetch').queueDepth = () => this.inFlight;
  }

  get inFlight(): number {
    return this.#frontier.dispatcher.open.size;
  }

  /** Why nothing more will be fetched, unless a page that is still being scored brings new links. */
  get ending(): FetchEnding | undefined {
    const { limit, isBusy } = this.steering;
    // A render is dropped, as it would wait for requests that are no longer handed out. The next run does it.
    if (limit) return this.inFlight === 0 ? limit : undefined;
    const { ending } = this.#frontier;
    return ending === 'exhausted' && isBusy ? undefined : ending;
  }

  learn(items: Batch<Scored>, bytes = 0): void {
    const start = performance.now();
    this.steering.learn(items);
    this.#frontier.learn(items);
    this.site.metrics.of('frontier').record(items.length, bytes, performance.now() - start);
    this.#changes.next();
  }

  /** Takes a note from another frontier. */
  hear(note: string): void {
    this.#frontier.dispatcher.robots.hear(note);
    this.#changes.next();
  }

  /** Holds new requests, or lets them go on. Those in flight are finished. */
  pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#changes.next();
  }

  /** Takes pages out of the frontier. Once it resolves, none of them will reach the capture, though it is in flight. */
  async forget(forgotten: Forgotten): Promise<void> {
    await this.steering.forget(forgotten);
    await this.#transport?.withhold(this.#frontier.openVisits.filter(({ url }) => covers(forgotten, url)));
  }

  /** Fetches until there is an ending, which it gives, or until told to stop. Requests then in flight are dropped. */
  async run(stop: AbortSignal): Promise<FetchEnding | undefined> {
    const { site, steering } = this;
    const frontier = this.#frontier;
    const transport = await Transport.open(this.options, site, {
      isSeedHost: (host) => this.ledger.isSeedHost(host),
      ask: (url, asking, signal) => {
        const answer = frontier.ask(url, asking, signal);
        this.#changes.next();
        return answer;
      },
    });
    const surroundings = {
      changes: merge(this.#changes, site.changes, steering.changes).pipe(tap(() => transport.review())),
      hasRoom: () => transport.hasRoom && !steering.limit && !this.#isPaused,
      isOver: () => this.ending !== undefined && site.isScored(),
      now,
      scheduler: asyncScheduler,
    };
    const captured = acquiring(frontier, surroundings, transport, transport, fromEvent(stop, 'abort')).pipe(
      tap(({ answers, cursor }) => {
        for (const { ticket, fetched } of answers) ticket.done(fetched);
        if (cursor !== undefined) site.settled?.(cursor);
        this.#changes.next();
      }),
    );
    this.#transport = transport;
    try {
      if (!stop.aborted) await lastValueFrom(captured, { defaultValue: undefined });
      return stop.aborted ? undefined : this.ending;
    } finally {
      await transport.close();
    }
  }
}
