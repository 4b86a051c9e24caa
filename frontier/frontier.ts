import type { Batch } from '../schemas/stage.js';
import { isOutcome, type Fetched, type Scored, type Visit } from '../schemas/topics.js';
import type { FrontierStore, Request } from '../store/frontier-store.js';
import { hostOf, originOf, pathOf, requestId } from '../web/url.js';
import { followUp, MAX_REDIRECTS } from './follow-up.js';
import { Host, type Errand } from './host.js';
import type { Ledger } from './ledger.js';
import { Permissions, type Permission, type Refusal } from './permissions.js';
import { SEED_PRIORITY } from './priority.js';
import { Schedule } from './schedule.js';

export interface FrontierOptions {
  readonly delayMs: number;
  readonly concurrency: number;
  /** Counts the whole crawl, over all its runs. */
  readonly maxPages: number;
  /** Milliseconds since 1970. */
  readonly now: () => number;
  /** When an earlier run may last have asked a host. */
  readonly lastRunEndedAt?: number;
}

/** A visit that is due. With a `refusal` it is not to be made, only recorded. */
export interface Ticket {
  readonly visit: Visit;
  readonly refusal?: Refusal;
  /** To be called once, when the result is in the capture. */
  done(fetched: Fetched): void;
}

/** A site that asks for a longer Crawl-delay is left alone. */
const MAX_CRAWL_DELAY_MS = 5 * 60_000;

function refusalOf(request: Request, permission: Permission): Refusal | undefined {
  if (request.hops > MAX_REDIRECTS) return { reason: 'too-many-redirects', detail: `more than ${MAX_REDIRECTS}` };
  if ('refusal' in permission) return permission.refusal;
  const { rules } = permission;
  if (rules.delayMs > MAX_CRAWL_DELAY_MS)
    return { reason: 'disallowed', detail: `Crawl-delay: ${rules.delayMs / 1000}` };
  return rules.allows(pathOf(request.url)) ? undefined : { reason: 'disallowed', detail: 'robots.txt' };
}

/** Decides what to fetch next: the best request of the best host that may be asked now. */
export class Frontier {
  readonly #hosts = new Map<string, Host>();
  readonly #schedule = new Schedule();
  readonly #permissions: Permissions;
  /** Origins whose robots.txt is on its way. */
  readonly #asking = new Set<string>();
  /** Pages other than seeds that were handed out, and whose links have yet to come back. */
  readonly #unscored = new Set<string>();
  #inFlight = 0;
  #pagesInFlight = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly store: FrontierStore,
    private readonly options: FrontierOptions,
  ) {
    this.#permissions = new Permissions(store);
    ledger.onWaiting = (name, priority) => {
      const host = this.#host(name);
      host.offer(priority);
      this.#review(host);
    };
    for (const [name, priority] of store.waitingHosts()) ledger.onWaiting(name, priority);
  }

  get inFlight(): number {
    return this.#inFlight;
  }

  /** When `next` may have something new without being told anything. */
  get nextAlarm(): number | undefined {
    return this.#schedule.nextAlarm;
  }

  /** Why there is nothing more to fetch, unless a page that is still being scored brings new links. */
  get ending(): 'exhausted' | 'budget' | undefined {
    if (this.#inFlight > 0) return undefined;
    const { waiting, fetched } = this.ledger.counts;
    return waiting === 0 ? 'exhausted' : fetched >= this.options.maxPages ? 'budget' : undefined;
  }

  next(): Ticket | undefined {
    const { concurrency, maxPages, now } = this.options;
    const { fetched } = this.ledger.counts;
    this.#schedule.ringAlarms(now());
    // The window on unscored pages grows with the crawl, so that a small one does not spend its budget blind.
    const least = this.#unscored.size < 8 + fetched / 4 ? -Infinity : SEED_PRIORITY;
    while (this.#inFlight < concurrency && fetched + this.#pagesInFlight < maxPages) {
      const place = this.#schedule.takeBest(least);
      if (!place) break;
      const ticket = this.#ticketFrom(place.host, place.priority);
      if (ticket) return ticket;
    }
    return undefined;
  }

  learn(batch: Batch<Scored>): void {
    for (const item of batch) {
      this.#unscored.delete(item.visit.id);
      if (!isOutcome(item)) this.ledger.addLinks(item);
    }
  }

  #host(name: string): Host {
    const { delayMs, lastRunEndedAt = -Infinity } = this.options;
    if (!this.#hosts.has(name)) this.#hosts.set(name, new Host(name, delayMs, lastRunEndedAt, this.store));
    return this.#hosts.get(name)!;
  }

  /** Puts a host where it now belongs: in line, asleep, aside until a request ends, or out of memory. */
  #review(host: Host): void {
    if (host.asleep) return;
    if (!host.hasRoom) host.entry = undefined;
    else if (host.readyAt > this.options.now()) {
      host.entry = undefined;
      host.asleep = true;
      this.#schedule.at(host.readyAt, () => {
        host.asleep = false;
        this.#review(host);
      });
    } else if (host.errands.length > 0) this.#schedule.enter(host, Infinity);
    else if (host.best > -Infinity) this.#schedule.enter(host, host.best);
    else if (host.inFlight === 0 && host.out.size === 0) this.#hosts.delete(host.name);
  }

  #ticketFrom(host: Host, listedAt: number): Ticket | undefined {
    const errand = host.errands.shift();
    if (errand) return this.#errandTicket(host, errand);
    const request = host.peek();
    if (!request || request.priority < listedAt) return void this.#review(host);

    const origin = originOf(request.url);
    const permission = this.#permissions.of(origin, this.options.now());
    if (!permission) {
      // The host stays out of line until the answer comes.
      if (this.#asking.has(origin)) return undefined;
      this.#asking.add(origin);
      return this.#errandTicket(host, { url: `${origin}/robots.txt`, origin, hops: 0, attempts: 0 });
    }
    const refusal = refusalOf(request, permission);
    if (!refusal && 'rules' in permission) host.slowTo(permission.rules.delayMs);
    if (!host.hasRoom || host.readyAt > this.options.now()) return void this.#review(host);
    host.take();
    return this.#pageTicket(host, request, refusal);
  }

  #pageTicket(host: Host, request: Request, refusal: Refusal | undefined): Ticket {
    const { id, url, depth, turn, priority } = request;
    this.#pagesInFlight++;
    if (priority < SEED_PRIORITY) this.#unscored.add(id);
    return this.#ticket(host, { id, url, depth, purpose: 'page' }, refusal, (fetched) => {
      this.#pagesInFlight--;
      const next = this.ledger.settle(request, fetched, refusal !== undefined);
      if (next.kind !== 'retry') return void host.out.delete(turn);
      this.#later(host, next, () => {
        host.out.delete(turn);
        this.ledger.onWaiting(host.name, this.store.find(id)!.priority);
      });
    });
  }

  #errandTicket(host: Host, errand: Errand): Ticket {
    const { url, origin, hops } = errand;
    return this.#ticket(host, { id: requestId(url), url, depth: 0, purpose: 'robots' }, undefined, (fetched) => {
      const attempts = errand.attempts + 1;
      const next = followUp(fetched, attempts);
      if (next.kind === 'retry') this.#later(host, next, () => this.#send({ ...errand, attempts }));
      else if (next.kind === 'redirect' && hops < MAX_REDIRECTS)
        this.#send({ url: next.url, origin, hops: hops + 1, attempts: 0 });
      else {
        const owner = this.#host(hostOf(`${origin}/`));
        this.#permissions.learn(origin, fetched, this.options.now());
        this.#asking.delete(origin);
        owner.justPermitted = true;
        this.#review(owner);
      }
    });
  }

  #send(errand: Errand): void {
    const host = this.#host(hostOf(errand.url));
    host.errands.push(errand);
    this.#review(host);
  }

  #later(host: Host, { waitMs, wholeHost }: { waitMs: number; wholeHost: boolean }, retry: () => void): void {
    const at = this.options.now() + waitMs;
    if (wholeHost) host.restUntil(at);
    this.#schedule.at(at, retry);
  }

  #ticket(
    host: Host,
    target: Omit<Visit, 'fetchedAt' | 'position'>,
    refusal: Refusal | undefined,
    settle: Ticket['done'],
  ): Ticket {
    const { id, url, purpose, depth } = target;
    this.#inFlight++;
    host.inFlight++;
    this.#review(host);
    return {
      visit: { id, url, purpose, fetchedAt: Math.round(this.options.now()), depth, position: 0 },
      refusal,
      done: (fetched) => {
        if (!refusal) host.answeredAt = this.options.now();
        settle(fetched);
        this.#inFlight--;
        host.inFlight--;
        this.#review(host);
      },
    };
  }
}
