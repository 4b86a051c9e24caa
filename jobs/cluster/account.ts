import type { Term } from '../../runtime/kafka/group.js';
import { now, type Fetching } from '../crawl/fetching.js';
import { Allowance } from './budget.js';
import type { Live, Run } from './catalog.js';
import { ORDERS_MS, type FetcherReport, type Reports } from './reports.js';

/** What a fetcher works by. When one of these changes in the control topic, it begins a new term. */
export interface Charter {
  readonly run: Run;
  readonly live: Live;
  /** The number of the latest order to forget. */
  readonly forgotten: number;
}

/** A fetcher's dealings with the steering process in one term: the orders that it hears, and the reports that it makes. */
export class Account {
  readonly allowance: Allowance;
  readonly #name: string;
  #orderedAt = performance.now();
  /** The latest report, and those of its fields that the steering process waits for. */
  #reported = { whole: '', urgent: '' };

  constructor(
    private readonly reports: Reports,
    private readonly group: string,
    private readonly term: Term,
    private readonly charter: Charter,
    fetched: number,
  ) {
    this.#name = `${term.number}.${term.partitions[0]}`;
    this.allowance = new Allowance(fetched);
  }

  get isHeld(): boolean {
    const orders = this.reports.orders.get();
    return orders?.run !== this.charter.run.id || orders.hold || performance.now() - this.#orderedAt > 5 * ORDERS_MS;
  }

  /** To be called whenever orders come. */
  takeOrders(): void {
    const granted = this.reports.orders.get()?.grants[this.#name] ?? 0;
    this.allowance.granted = Math.max(this.allowance.granted, granted);
    this.#orderedAt = performance.now();
  }

  async report(fetching: Fetching, ifChanged: 'whole' | 'urgent'): Promise<void> {
    const { inFlight, ending, ledger } = fetching;
    const { fetched, waiting } = ledger.counts;
    const isScarce = this.reports.orders.get()?.isScarce ?? true;
    const claim = this.allowance.review({ fetched, waiting, inFlight }, isScarce, now());
    const isHeld = inFlight === 0 && this.isHeld;
    const urgent = JSON.stringify([claim.granted, claim.returned, claim.wants > 0, ending, isHeld]);
    if (ifChanged === 'urgent' && urgent === this.#reported.urgent) return;
    const report: FetcherReport = {
      ...claim,
      name: this.#name,
      group: this.group,
      term: this.term.number,
      partitions: this.term.partitions.length,
      run: this.charter.run.id,
      adoption: this.charter.live.adoption,
      fetched,
      waiting,
      totals: ledger.totals,
      ending: ending === 'exhausted' || ending === 'budget' ? ending : undefined,
      isHeld,
    };
    const whole = JSON.stringify(report);
    if (whole === this.#reported.whole) return;
    this.#reported = { whole, urgent };
    await this.reports.fetchers.put(report, this.#name);
  }
}
