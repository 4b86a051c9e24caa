import { isOutcome, type Outcome, type Scored } from '../schemas/topics.js';
import type { Request } from '../store/frontier-store.js';
import { hostOf } from '../web/url.js';
import type { Copies, Copy } from './copies.js';
import { addressInsistedOn } from './follow-up.js';
import { firstInterval, nextInterval, type Intervals } from './intervals.js';
import type { Ledger } from './ledger.js';
import type { Dispatch } from './ticket.js';

export interface WatchOptions extends Intervals {
  /** Whether it goes on after the first round. */
  readonly isEndless: boolean;
  /** Every page that was last checked before this time is due at once. */
  readonly refreshBefore?: number;
}

/** One pass over a host's pages. */
interface Round {
  readonly host: string;
  readonly startedAt: number;
  after?: string;
  nextDue: number;
}

/** These bound the revisits that are held in memory. */
const PAGES_AT_ONCE = 64;
const HOSTS_AT_ONCE = 1000;
/** Enough for a site that sends a visitor away for a cookie, and back. */
const MOST_HOPS = 3;
/** A dead host is not worth asking as often as a page. */
const LEAST_INTERVALS_TO_RETRY = 24;

const NEVER_A_PAGE = /^(unsupported-type|too-large|no-text)/;

/** A search's results are the prober's to ask for, and a saved image has no text to change. */
const isWatched = ({ purpose }: Request): boolean => purpose === 'page' || purpose === 'guess';

/** Revisits the pages that were fetched, host by host, as they fall due. */
export class Watch {
  readonly #hosts = new Set<string>();
  readonly #line: string[] = [];
  readonly #since: number;
  #rounds = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly copies: Copies,
    private readonly dispatch: Dispatch,
    private readonly options: WatchOptions,
  ) {
    this.#since = Math.floor(dispatch.now());
  }

  get isBusy(): boolean {
    return this.options.isEndless || this.#rounds > 0;
  }

  start(fetched: Iterable<Request>): void {
    const hosts = new Set<string>();
    for (const request of fetched) {
      if (!isWatched(request)) continue;
      const { url, host, depth } = request;
      if (!this.copies.of(url)) this.copies.save(url, { depth });
      hosts.add(host);
    }
    for (const host of hosts) this.#enrol(host, this.#since);
    if (this.options.isEndless) this.#retryLater();
  }

  /** Sets a page's next visit by how it was found this time. */
  see(item: Scored | Outcome): void {
    const { url, depth, purpose, fetchedAt } = item.visit;
    if (fetchedAt < this.#since) return;
    const request = this.ledger.find(url);
    if (request?.state !== 'fetched' || !isWatched(request)) return;
    const copy = this.copies.of(url) ?? { depth };
    const intervalMs = copy.intervalMs ?? firstInterval(item, request.origin === 'seed', this.options);
    // A first visit's gist is made for telling traps, and cannot be compared with a later one.
    const isComparable = purpose !== 'page' && !isOutcome(item) && item.judgement.verdict !== 'shell';
    const gist = isComparable ? item.gist : copy.gist;
    this.copies.save(url, {
      ...copy,
      gist,
      checkedAt: Math.max(fetchedAt, copy.checkedAt ?? 0),
      intervalMs: copy.intervalMs ? nextInterval(intervalMs, item, copy.gist, this.options) : intervalMs,
    });
    if (this.options.isEndless) this.#enrol(request.host, fetchedAt + this.options.leastMs);
  }

  #enrol(host: string, at: number): void {
    if (this.#hosts.has(host)) return;
    this.#hosts.add(host);
    if (at > this.#since) this.dispatch.at(at, () => this.#begin(host));
    else this.#begin(host);
  }

  #begin(host: string): void {
    if (this.#rounds >= HOSTS_AT_ONCE) return void this.#line.push(host);
    this.#rounds++;
    const round = { host, startedAt: this.dispatch.now(), nextDue: Infinity };
    this.dispatch.at(round.startedAt, () => this.#goOn(round));
  }

  #goOn(round: Round): void {
    const now = this.dispatch.now();
    const pages = this.copies.after(round.host, round.after, PAGES_AT_ONCE);
    if (pages.length === 0) return this.#end(round, now);
    round.after = pages.at(-1)![0];
    let left = 1;
    // The millisecond lets other work in between the batches of a large host.
    const finish = (): void =>
      void (--left === 0 && this.dispatch.at(this.dispatch.now() + 1, () => this.#goOn(round)));
    for (const [url, copy] of pages) {
      const due = this.#dueAt(copy);
      if (due > now) round.nextDue = Math.min(round.nextDue, due);
      else if (!this.ledger.denial(url) && !NEVER_A_PAGE.test(this.ledger.find(url)?.reason ?? '')) {
        left++;
        this.#revisit(url, copy, finish);
      }
    }
    finish();
  }

  /** The pause is at least as long as the round was, which leaves a host's new links half of its time. */
  #end({ host, startedAt, nextDue }: Round, now: number): void {
    const { isEndless, leastMs } = this.options;
    const pause = Math.max(now - startedAt, leastMs / 4, Math.min(nextDue - now, leastMs));
    if (isEndless) this.dispatch.at(now + pause, () => this.#begin(host));
    this.#rounds--;
    if (this.#line.length > 0) this.#begin(this.#line.shift()!);
  }

  #dueAt({ checkedAt = -Infinity, intervalMs = 0 }: Copy): number {
    const { isEndless, refreshBefore = -Infinity, leastMs, mostMs } = this.options;
    if (checkedAt < refreshBefore) return checkedAt;
    return isEndless ? checkedAt + Math.min(mostMs, Math.max(leastMs, intervalMs)) : Infinity;
  }

  #revisit(page: string, { depth, conditions }: Copy, finish: () => void): void {
    const ask = (url: string, address: string, hops: number): void =>
      this.dispatch.send({
        url,
        purpose: 'revisit',
        depth,
        asking: { address, headers: url === page ? conditions : undefined },
        isDropped: () => {
          const isForgotten = !this.copies.of(page);
          if (isForgotten) finish();
          return isForgotten;
        },
        done: (fetched, next) => {
          if (!isOutcome(fetched)) this.ledger.spend(hostOf(url), fetched.body.length);
          this.copies.keep(fetched);
          this.copies.update(page, { checkedAt: fetched.visit.fetchedAt });
          if (next.kind !== 'redirect' || isOutcome(fetched)) return finish();
          const mayLeadBack = next.url === page || this.#isRedirect(next.url);
          if (mayLeadBack && hops < MOST_HOPS) return ask(next.url, addressInsistedOn(fetched, next.url), hops + 1);
          this.ledger.want({ url: next.url, origin: 'redirect', from: url, depth, worth: 1 });
          finish();
        },
      });
    ask(page, page, 0);
  }

  #isRedirect(url: string): boolean {
    const request = this.ledger.isOurs(hostOf(url)) ? this.ledger.find(url) : undefined;
    return request?.state === 'skipped' && !request.reason?.startsWith('trap');
  }

  #retryLater(): void {
    this.dispatch.at(this.dispatch.now() + LEAST_INTERVALS_TO_RETRY * this.options.leastMs, () => {
      this.ledger.retryFailed();
      this.#retryLater();
    });
  }
}
