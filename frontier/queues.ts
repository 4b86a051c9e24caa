import { blankRequest, type Rank, type RequestTable, type StoredRequest } from '../store/request-table.js';
import { hostOf, requestId } from '../web/url.js';
import { byRank, Lines } from './lines.js';
import { Sieve } from './sieve.js';

const DEFAULT_HELD = 24_000;
const MOST_READ = 32;
const SLACK = 0.2;

const waits = ({ state }: StoredRequest): boolean => state === 'waiting';

/**
 * The requests, and a queue of them for each host. The best and the newest are held in memory, where they can be scored
 * again cheaply, and are written behind. The others are only on disk, and keep the priority that they had.
 */
export class Queues {
  readonly #held = new Map<string, StoredRequest>();
  readonly lines = new Lines((request) => waits(request) && !this.#out.has(request));
  /** For each host, the best place at which the rest of its queue may start on disk. */
  readonly #rests = new Map<string, Rank>();
  /** The priorities that held requests have on disk. */
  readonly #written = new Map<StoredRequest, number>();
  /** Given out, and not yet settled. */
  readonly #out = new Set<StoredRequest>();
  readonly #outByHost = new Map<string, number>();
  readonly #unwritten = new Set<StoredRequest>();
  readonly sieve = new Sieve();
  /** Whether every request is in memory. */
  isWhole: boolean;
  #lastTurn: number;

  constructor(
    private readonly table: RequestTable,
    /** Told of each waiting request that comes back from the disk. */
    private readonly onRead: (request: StoredRequest) => void,
    private readonly mostHeld = DEFAULT_HELD,
  ) {
    this.#lastTurn = table.lastTurn;
    this.isWhole = this.#lastTurn === 0;
    for (const [host, priority] of table.waitingHosts()) this.#rests.set(host, { priority, turn: 0 });
  }

  /** The requests in memory. */
  held(): Iterable<StoredRequest> {
    return this.#held.values();
  }

  inMemory(url: string): StoredRequest | undefined {
    return this.#held.get(url);
  }

  /** Each host that may have a request to give, once or twice, and once with at least the priority of its best. */
  *hosts(): Generator<[host: string, priority: number]> {
    for (const [host, { priority }] of this.#rests) yield [host, priority];
    yield* this.lines.hosts();
  }

  find(url: string): StoredRequest | undefined {
    return this.#held.get(url) ?? this.#read(hostOf(url), requestId(url));
  }

  /** A URL's request. One that is new is `excluded` until it is judged, and must be saved. */
  findOrAdd(url: string, host: string): { request: StoredRequest; isNew: boolean } {
    const held = this.#held.get(url);
    if (held) return { request: held, isNew: false };
    const id = requestId(url);
    const read = this.#read(host, id);
    if (read) return { request: read, isNew: false };
    const request = blankRequest(++this.#lastTurn, host, id, url);
    this.#held.set(url, request);
    return { request, isNew: true };
  }

  /** The one copy in memory of a request that was read from the table. */
  hold(read: StoredRequest): StoredRequest {
    if (read.state === 'forgotten') return read;
    const held = this.#held.get(read.url);
    if (held) return held;
    this.#held.set(read.url, read);
    this.#written.set(read, read.priority);
    if (waits(read)) this.onRead(read);
    this.lines.add(read);
    return read;
  }

  /** Notes that a request has changed. */
  save(request: StoredRequest): void {
    this.#unwritten.add(request);
  }

  /** Makes every queue anew, after many priorities have changed. */
  reline(): void {
    this.lines.reset(this.held());
  }

  /** A host's best request that is not given out. */
  peek(host: string): StoredRequest | undefined {
    const rest = this.#rests.get(host);
    let best = this.lines.first(host);
    if (!rest || (best && byRank(best, rest) <= 0)) return best;
    // Once is enough while there is something to give: after the strategy has learned more, the whole disk may seem better.
    do this.#readOn(host);
    while (!(best = this.lines.first(host)) && this.#rests.has(host));
    return best;
  }

  take(request: StoredRequest): void {
    this.#out.add(request);
    this.#outByHost.set(request.host, this.outOf(request.host) + 1);
  }

  giveBack(request: StoredRequest): void {
    if (!this.#out.delete(request)) return;
    const left = this.outOf(request.host) - 1;
    if (left > 0) this.#outByHost.set(request.host, left);
    else this.#outByHost.delete(request.host);
    this.lines.add(request);
  }

  outOf(host: string): number {
    return this.#outByHost.get(host) ?? 0;
  }

  isOut(request: StoredRequest): boolean {
    return this.#out.has(request);
  }

  /** Lets go of a request without writing it. */
  drop(request: StoredRequest): void {
    this.isWhole = false;
    this.#held.delete(request.url);
    this.#unwritten.delete(request);
    this.#written.delete(request);
  }

  flush(): void {
    for (const request of this.#unwritten) {
      this.#write(request);
      this.#written.set(request, request.priority);
    }
    this.#unwritten.clear();
  }

  /** Bounds memory. Only requests that are given out may be kept across a call. */
  trim(): void {
    if (this.#held.size - this.#out.size > this.mostHeld) this.#evict();
    else if (this.lines.placesMade > 4 * this.mostHeld) this.reline();
  }

  #evict(): void {
    const held = [...this.held()].filter((request) => !this.#out.has(request));
    const kept = new Set(
      held
        .filter(waits)
        .sort(byRank)
        .slice(0, this.mostHeld / 4),
    );
    for (const request of held) {
      if (kept.has(request)) continue;
      const written = this.#written.get(request) ?? NaN;
      // A priority that has hardly changed is not worth a write.
      if (
        !this.#unwritten.has(request) &&
        (!waits(request) || Math.abs(request.priority - written) <= SLACK * Math.abs(written))
      )
        request.priority = written;
      else this.#write(request);
      this.drop(request);
      this.sieve.note(request);
      if (!waits(request)) continue;
      const { host, priority, turn } = request;
      const rest = this.#rests.get(host);
      if (!rest || byRank(request, rest) < 0) this.#rests.set(host, { priority, turn });
    }
    this.reline();
  }

  #write(request: StoredRequest): void {
    if (this.#written.has(request)) this.table.update(request);
    else this.table.put(request);
  }

  #read(host: string, id: string): StoredRequest | undefined {
    const read = this.isWhole ? undefined : this.table.find(host, id);
    return read && this.hold(read);
  }

  #readOn(host: string): void {
    const count = Math.min(MOST_READ, Math.ceil(this.mostHeld / 4 / this.#rests.size));
    const { requests, next } = this.table.queue(host, this.#rests.get(host)!, count);
    if (next) this.#rests.set(host, next);
    else this.#rests.delete(host);
    for (const request of requests) this.hold(request);
  }
}
