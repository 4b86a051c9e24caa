import { asyncScheduler, fromEvent, lastValueFrom, merge, Subject, tap } from 'rxjs';
import type { buildConnector } from 'undici';
import { Frontier } from '../frontier/frontier.js';
import { Ledger } from '../frontier/ledger.js';
import { Metrics, type Meter } from '../runtime/metrics.js';
import type { Parcel } from '../runtime/parcel.js';
import type { Fetched, Scored, Visit } from '../schemas/topics.js';
import { sizeOf, type Capture } from '../store/capture.js';
import { FrontierStore } from '../store/frontier-store.js';
import { acquiring } from '../topology.js';
import { guardedConnector, type Resolver } from '../web/address-guard.js';
import { HttpClient } from '../web/http-client.js';

export interface FetchOptions {
  /** The most pages to fetch in the whole crawl, over all its runs: 10,000 unless given. */
  readonly maxPages?: number;
  /** The least seconds between two requests to one host: 1 unless given. */
  readonly delay?: number;
  /** The most requests in flight: 64 unless given. */
  readonly concurrency?: number;
  /** Private networks, in CIDR notation, that links may lead into. */
  readonly allowNet?: string | readonly string[];
  /** A URL or mail address, sent in the user agent, at which a site's owner can reach you. */
  readonly contact?: string;
  /** The seconds that a server may stay silent: 30 unless given. */
  readonly timeout?: number;
  /** Looks up a host's addresses, in place of the system. */
  readonly resolve?: Resolver;
  /** @internal Opens connections, in place of the address guard. */
  readonly connect?: buildConnector.connector;
}

export const DEFAULT_MAX_PAGES = 10_000;

/** A steady clock, so that setting the system's does not shorten a delay. */
const now = (): number => performance.timeOrigin + performance.now();

/** Meters some work by the visits that it deals with. */
function timed<In, Out>(
  meter: Meter,
  work: (input: In) => Promise<Out>,
  visitsOf: (input: In, output: Out) => readonly Fetched[],
): typeof work {
  return (input) => {
    const start = performance.now();
    return work(input).then((output) => {
      const visits = visitsOf(input, output);
      meter.record(
        visits.length,
        visits.reduce((bytes, fetched) => bytes + sizeOf(fetched), 0),
        performance.now() - start,
      );
      return output;
    });
  };
}

/** Runs the frontier and fetch, which fill the capture. */
export class Fetcher {
  readonly ledger: Ledger;
  /** The capture's position up to which the pages' links have come back; all of it, if none are expected. */
  scored = Infinity;
  readonly #store: FrontierStore;
  readonly #frontier: Frontier;
  readonly #changes = new Subject<void>();
  #fetched: number;
  #generation = 0;

  /** Opens a frontier, brings it up to the capture's end, and adds the seeds. */
  constructor(
    path: string,
    private readonly capture: Capture,
    seeds: readonly string[],
    private readonly options: FetchOptions,
    private readonly metrics = new Metrics(),
  ) {
    const { maxPages = DEFAULT_MAX_PAGES, delay = 1, concurrency = 64 } = options;
    const store = (this.#store = new FrontierStore(path));
    const ledger = (this.ledger = new Ledger(store));
    const ranBefore = Object.values(ledger.counts).some(Boolean);
    for (const seed of seeds) ledger.addSeed(seed);
    for (const { fetched } of capture.read(store.cursors().fetched))
      if (fetched && fetched.visit.purpose !== 'robots') ledger.recover(fetched);
    ledger.retryFailed();
    this.#fetched = capture.end;
    const lastRunEndedAt = ranBefore ? now() : undefined;
    this.#frontier = new Frontier(ledger, store, { delayMs: delay * 1000, concurrency, maxPages, now, lastRunEndedAt });

    metrics.of('frontier').queueDepth = () => ledger.counts.waiting;
    metrics.of('fetch').queueDepth = () => this.#frontier.inFlight;
    metrics.of('capture').queueDepth = () => capture.backlog;
  }

  /** Expects links from a generation. One that has not steered this frontier scores the whole capture again. */
  steerBy(generation: number): void {
    const cursors = this.#store.cursors();
    this.scored = cursors.generation === generation ? cursors.scored : 0;
    this.#generation = generation;
  }

  readonly learn = ({ items, bytes, cursor }: Parcel<Scored>): void => {
    const start = performance.now();
    this.#frontier.learn(items);
    this.metrics.of('frontier').record(items.length, bytes, performance.now() - start);
    this.scored = Math.max(this.scored, cursor);
    this.#changes.next();
  };

  /** Fetches until the frontier has an ending, which it gives, or until told to stop. */
  async run(stop: AbortSignal): Promise<Frontier['ending']> {
    const { capture, options } = this;
    const isSeedHost = (host: string): boolean => this.#store.isSeedHost(host);
    const connect =
      options.connect ?? guardedConnector({ ...options, allowNet: [options.allowNet ?? []].flat(), isSeedHost });
    const client = new HttpClient({
      connect,
      contact: options.contact,
      timeoutMs: options.timeout && options.timeout * 1000,
    });
    const surroundings = {
      changes: merge(this.#changes, fromEvent(capture, 'room')),
      hasRoom: () => capture.hasRoom && this.scored >= capture.endAtOpening,
      isScored: () => this.scored >= capture.end,
      now,
      scheduler: asyncScheduler,
    };
    const timedClient = {
      get: timed(
        this.metrics.of('fetch'),
        (visit: Visit) => client.get(visit),
        (_, fetched) => [fetched],
      ),
    };
    const timedLog = {
      append: timed(
        this.metrics.of('capture'),
        (batch: readonly Fetched[]) => capture.append(batch),
        (batch) => batch,
      ),
    };
    const captured = acquiring(this.#frontier, surroundings, timedClient, timedLog, fromEvent(stop, 'abort')).pipe(
      tap(({ answers, cursor }) => {
        for (const { ticket, fetched } of answers) ticket.done(fetched);
        this.#fetched = cursor;
        this.#changes.next();
      }),
    );
    try {
      if (!stop.aborted) await lastValueFrom(captured, { defaultValue: undefined });
    } finally {
      await client.close();
    }
    return stop.aborted ? undefined : this.#frontier.ending;
  }

  /** Call this only with the capture synced. */
  commit(): void {
    this.#store.commit({ fetched: this.#fetched, scored: this.scored, generation: this.#generation });
  }

  close(): void {
    this.#store.close();
  }
}
