import type { Batch } from '../schemas/stage.js';
import { isOutcome, type Fetched, type Scored, type Visit } from '../schemas/topics.js';
import { SEED_PRIORITY } from '../schemas/want.js';
import type { FrontierStore, Request } from '../store/frontier-store.js';
import type { Asking } from '../web/http-client.js';
import { hostOf } from '../web/url.js';
import { Copies } from './copies.js';
import { Dispatcher, type DispatcherOptions } from './dispatcher.js';
import type { Host } from './host.js';
import type { Ledger } from './ledger.js';
import { Redirects } from './redirects.js';
import { Renders } from './renders.js';
import type { Refusal, Ticket } from './ticket.js';
import { Traps } from './traps.js';
import { Watch, type WatchOptions } from './watch.js';
import { ScoringWindow } from './window.js';

export interface FrontierOptions extends DispatcherOptions {
  readonly concurrency: number;
  /** Counts the whole crawl, over all its runs. Revisits and renders are free. */
  readonly maxPages: () => number;
  /** Whether empty shells go to the browser. */
  readonly renders?: boolean;
  readonly watch?: WatchOptions;
}

/** Decides what to fetch next: the best request of the best host that may be asked now. */
export class Frontier {
  readonly dispatcher: Dispatcher;
  readonly #window: ScoringWindow;
  readonly #redirects: Redirects;
  readonly #traps: Traps;
  readonly #copies: Copies;
  readonly #renders?: Renders;
  readonly #watch?: Watch;
  #pagesInFlight = 0;

  constructor(
    private readonly ledger: Ledger,
    store: FrontierStore,
    private readonly options: FrontierOptions,
  ) {
    const dispatcher = (this.dispatcher = new Dispatcher(store, options));
    this.#window = new ScoringWindow(dispatcher);
    this.#redirects = new Redirects(ledger);
    this.#traps = new Traps(ledger.notes, Math.floor(options.now()));
    this.#copies = new Copies(ledger.notes);
    if (options.renders) this.#renders = new Renders(ledger);
    ledger.onWaiting = (host, priority) => dispatcher.hosts.offer(host, priority);
    for (const [host, priority] of ledger.waitingHosts()) dispatcher.hosts.offer(host, priority);
    if (!options.watch) return;
    ledger.flush();
    this.#watch = new Watch(ledger, this.#copies, dispatcher, options.watch);
    this.#watch.start(store.visited());
  }

  /** The visits that were handed out, and are not yet in the capture. */
  get openVisits(): Visit[] {
    return [...this.dispatcher.open, ...(this.#renders?.open ?? [])];
  }

  /** When `next` may have something new without being told anything. */
  get nextAlarm(): number | undefined {
    return this.dispatcher.hosts.schedule.nextAlarm;
  }

  /** Why there is nothing more to fetch, unless a page that is still being scored brings new links. */
  get ending(): 'exhausted' | 'budget' | undefined {
    const { open, openErrands } = this.dispatcher;
    if (open.size > 0 || openErrands > 0 || this.#renders?.isBusy || this.#watch?.isBusy) return undefined;
    const { waiting, fetched } = this.ledger.counts;
    return waiting === 0 ? 'exhausted' : fetched >= this.options.maxPages() ? 'budget' : undefined;
  }

  next(): Ticket | undefined {
    const { dispatcher, options } = this;
    const now = options.now();
    dispatcher.hosts.schedule.ringAlarms(now);
    const render = this.#renders?.next(now);
    if (render || dispatcher.open.size >= options.concurrency) return render;

    const { fetched } = this.ledger.counts;
    const isSpent = fetched + this.#pagesInFlight >= options.maxPages();
    // Hosts with errands stand at Infinity.
    const least = isSpent ? Infinity : this.#window.isOpen(fetched) ? -Infinity : SEED_PRIORITY;
    for (let place; (place = dispatcher.hosts.schedule.takeBest(least));) {
      const { host, priority } = place;
      const ticket = host.errands.length > 0 ? dispatcher.errandTicket(host) : this.#queuedTicket(host, priority);
      if (ticket) return ticket;
    }
    return undefined;
  }

  /** Takes the pages that the ledger has just learned from. */
  learn(batch: Batch<Scored>): void {
    for (const item of batch) {
      this.#window.scored(item.visit.id);
      this.#watch?.see(item);
      if (isOutcome(item)) continue;
      this.#traps.see(item);
      if (item.judgement.verdict !== 'shell' || this.ledger.find(item.visit.url)?.state !== 'fetched') continue;
      // A shell stays the same while what it shows changes.
      this.#copies.update(item.visit.url, { conditions: undefined });
      this.#renders?.add(item);
    }
  }

  /** Makes a request for the browser, in its host's turn. Once `signal` aborts, it may never be answered. */
  ask(url: string, asking: Asking, signal: AbortSignal): Promise<Fetched> {
    const denial = this.ledger.denial(url);
    return new Promise((resolve) =>
      this.dispatcher.send({
        url,
        purpose: 'render',
        depth: 0,
        asking,
        refusal: denial ? { reason: 'disallowed', detail: denial } : undefined,
        isDropped: () => signal.aborted,
        done: (fetched) => {
          if (!isOutcome(fetched)) this.ledger.spend(hostOf(url), fetched.body.length);
          resolve(fetched);
        },
      }),
    );
  }

  #queuedTicket(host: Host, listedAt: number): Ticket | undefined {
    const request = this.ledger.peek(host.name);
    host.best = request?.priority ?? -Infinity;
    if (!request || request.priority < listedAt) return void this.dispatcher.hosts.review(host);
    const address = this.#redirects.addressOf(request.url);
    const clearance =
      this.#redirects.refusalOf(request) ??
      this.#traps.refusalOf(request) ??
      this.dispatcher.clear(host, address ?? request.url);
    if (clearance === 'wait') return undefined;
    return this.#pageTicket(host, request, address, clearance === 'go' ? undefined : clearance);
  }

  #pageTicket(host: Host, request: Request, address: string | undefined, refusal: Refusal | undefined): Ticket {
    const { ledger, dispatcher } = this;
    ledger.take(request);
    this.#pagesInFlight++;
    if (request.priority < SEED_PRIORITY) this.#window.asked(request.id, dispatcher.now());
    return dispatcher.ticket(host, request, address ? { address } : undefined, refusal, (fetched) => {
      this.#pagesInFlight--;
      this.#window.answered(request.id);
      if (request.state === 'forgotten') this.#window.scored(request.id);
      const next = ledger.settle(request, fetched, refusal !== undefined);
      if (next.kind === 'retry') dispatcher.at(dispatcher.now() + next.waitMs, () => ledger.release(request));
      else if (next.kind === 'redirect' && !isOutcome(fetched)) this.#redirects.follow(fetched, next.url);
      else this.#redirects.end(request.url);
      if (next.kind === 'fetched') this.#copies.keep(fetched);
    });
  }
}
