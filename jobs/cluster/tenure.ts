import { setImmediate } from 'node:timers/promises';
import { merge, Subject } from 'rxjs';
import type { Term } from '../../runtime/kafka/group.js';
import { read } from '../../runtime/kafka/reader.js';
import type { Sender } from '../../runtime/kafka/sender.js';
import { pause, together } from '../../runtime/kafka/waiting.js';
import type { Metrics } from '../../runtime/metrics.js';
import type { Fetched } from '../../schemas/topics.js';
import { sizeOf } from '../../store/capture.js';
import type { FrontierStore } from '../../store/frontier-store.js';
import type { FetchOptions } from '../settings/fetch-options.js';
import { Fetching, now } from '../crawl/fetching.js';
import type { Steering } from '../crawl/steering.js';
import { Account, type Charter } from './account.js';
import type { Bookmarks } from './bookmarks.js';
import { sum } from './budget.js';
import { captureMessage } from './capture.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { NO_CURSORS, type FrontierCopy } from './frontier-copy.js';
import type { Mailbox } from './mailbox.js';

/** A frontier that has been brought up to date, and the means to keep it so. */
export interface Estate {
  readonly group: string;
  readonly options: FetchOptions;
  readonly copy: FrontierCopy;
  readonly store: FrontierStore;
  readonly steering: Steering;
  readonly mailbox: Mailbox;
  readonly bookmarks: Bookmarks;
  readonly metrics: Metrics;
  /** Pages do not wait behind the changelog. */
  readonly senders: { readonly capture: Sender; readonly state: Sender };
}

const TICK_MS = 40;
const CHECKPOINT_MS = { busy: 1000, idle: 100 };
/** How long requests in flight may hold up a rebalance. Those that are cut off are made again by the successor. */
const PARTING_MS = 2000;
const UNSENT_BYTES = 8 * 2 ** 20;
const UNSENT_MAIL = 50_000;
/** Scoring a whole delivery's links at once would hold up responses and heartbeats for seconds. */
const MAIL_AT_A_TIME = 64;

/** One fetcher's hold on its hosts, for one term of its group. */
export class Tenure {
  readonly #fetching: Fetching;
  readonly #account: Account;
  readonly #ticks = new Subject<void>();
  #unsentBytes = 0;
  #mailedAt = -Infinity;
  #isParting = false;

  constructor(
    private readonly crawl: ClusterCrawl,
    private readonly term: Term,
    private readonly charter: Charter,
    private readonly estate: Estate,
  ) {
    const { store, steering, options, mailbox, metrics, bookmarks } = estate;
    this.#account = new Account(crawl.reports, estate.group, term, charter, steering.ledger.counts.fetched);
    this.#fetching = new Fetching(store, steering, options, {
      log: { append: (visits) => this.#append(visits) },
      metrics,
      changes: merge(this.#ticks, steering.changes),
      hasRoom: () => term.holdsLease() && !this.#isParting && !this.#account.isHeld && this.#unsentBytes < UNSENT_BYTES,
      isScored: () => false,
      maxPages: () => this.#account.allowance.maxPages,
      lastRunEndedAt: bookmarks.overlapMs === undefined ? undefined : now() + bookmarks.overlapMs,
      startedAt: charter.run.startedAt,
      abroad: mailbox,
    });
  }

  /** Fetches until the term is over, the lease has lapsed, or `isCurrent` says no. Then it saves all, and lets go. */
  async serve(isCurrent: () => boolean): Promise<void> {
    const { crawl, term, estate } = this;
    const listening = crawl.reports.shelf.changes.subscribe((kind) => {
      if (kind !== crawl.reports.orders.kind) return;
      this.#account.takeOrders();
      this.#ticks.next();
    });
    try {
      // Its successor must know of it before it asks any host.
      await this.#checkpoint(true);
      while (!term.holdsLease() && (await pause(TICK_MS, term.over)));
      await together(crawl.brokers.closed, [
        (over) => this.#fetching.run(over),
        (over) => this.#readMail(over),
        (over) => this.#keepUp(over),
        (over) => this.#awaitParting(isCurrent, over),
      ]);
    } finally {
      listening.unsubscribe();
    }
    // A commit fails for a member that has been replaced, which must then leave the changelog alone.
    if (!term.holdsLease()) await term.commit(estate.bookmarks.committed);
    await estate.steering.close();
    await this.#checkpoint(false);
    estate.copy.rest(term.partitions);
  }

  /** The ledger settles these visits before any timer runs, so a checkpoint never has a bookmark that is ahead of it. */
  async #append(visits: readonly Fetched[]): Promise<number> {
    const bytes = sum(visits, sizeOf);
    this.#unsentBytes += bytes;
    const messages = visits
      .filter(({ visit }) => !this.crawl.isForgotten(visit.url))
      .map((fetched) => captureMessage(this.crawl.layout, fetched));
    this.estate.bookmarks.advance(await this.estate.senders.capture.send(messages));
    this.#unsentBytes -= bytes;
    return 0;
  }

  async #readMail(over: AbortSignal): Promise<void> {
    const { mailbox, bookmarks } = this.estate;
    for await (const { messages, reached } of read(this.crawl.brokers, bookmarks.inMail, over)) {
      for (let first = 0; first < messages.length; first += MAIL_AT_A_TIME) {
        const some = messages.slice(first, first + MAIL_AT_A_TIME);
        await mailbox.deliver(some, this.#fetching);
        bookmarks.advance(some.map(({ topic, partition, offset }) => ({ topic, partition, offset: offset + 1 })));
        this.#mailedAt = performance.now();
        await setImmediate();
        over.throwIfAborted();
      }
      bookmarks.advance(reached);
      while (mailbox.outgoing.length > UNSENT_MAIL && (await pause(TICK_MS, over)));
    }
  }

  async #awaitParting(isCurrent: () => boolean, over: AbortSignal): Promise<void> {
    const { term } = this;
    const goesOn = async (): Promise<boolean> => (await pause(TICK_MS, over)) && term.holdsLease();
    while (!term.over.aborted && isCurrent()) if (!(await goesOn())) return;
    this.#isParting = true;
    const deadline = performance.now() + PARTING_MS;
    while (this.#fetching.inFlight > 0 && performance.now() < deadline && (await goesOn()));
  }

  async #keepUp(over: AbortSignal): Promise<void> {
    const { mailbox, senders, steering } = this.estate;
    for (let savedAt = performance.now(); await pause(TICK_MS, over); this.#ticks.next()) {
      if (!this.term.holdsLease()) continue;
      const isBusy = this.#fetching.inFlight > 0 || performance.now() - this.#mailedAt < TICK_MS;
      if (performance.now() - savedAt < CHECKPOINT_MS[isBusy ? 'busy' : 'idle']) {
        await Promise.all([
          senders.state.send(mailbox.outgoing.splice(0)),
          this.#account.report(this.#fetching, 'urgent'),
        ]);
        continue;
      }
      steering.listen();
      await this.#checkpoint(true);
      savedAt = performance.now();
    }
  }

  /** Mail goes first, then the state, then the report, and the offsets last: whatever a crash cuts off is done again. */
  async #checkpoint(isOpen: boolean): Promise<void> {
    const { steering, mailbox, copy, bookmarks, senders } = this.estate;
    steering.commit(NO_CURSORS);
    const [mail, changes] = [mailbox.outgoing.splice(0), copy.changes()];
    const places = bookmarks.moved({ run: this.charter.run.id, forgotten: this.charter.forgotten, isOpen });
    await senders.state.send(mail);
    await senders.state.send(changes);
    await this.#account.report(this.#fetching, 'whole');
    await this.term.commit(places);
  }
}
