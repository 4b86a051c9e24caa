import TinyQueue from 'tinyqueue';
import { blankRequest, type Rank, type RequestTable, type StoredRequest } from '../store/request-table.js';
import { hostOf, requestId } from '../web/url.js';

interface Place extends Rank {
  readonly request: StoredRequest;
}

/** One host's queue: its part in memory, and the best place at which the rest may start on disk. */
interface Line {
  places?: TinyQueue<Place>;
  rest?: Rank;
}

const DEFAULT_HELD = 40_000;
const MOST_READ = 32;

const byRank = (a: Rank, b: Rank): number => b.priority - a.priority || a.turn - b.turn;
const waits = ({ state }: StoredRequest): boolean => state === 'waiting';

/**
 * The requests, and a queue of them for each host. The best and the newest are held in memory, where they can be scored
 * again cheaply, and are written behind. The others are only on disk, and keep the priority that they had.
 */
export class Queues {
  readonly #held = new Map<string, StoredRequest>();
  readonly #lines = new Map<string, Line>();
  /** Given out, and not yet settled. */
  readonly #out = new Set<StoredRequest>();
  readonly #outByHost = new Map<string, number>();
  readonly #unwritten = new Set<StoredRequest>();
  #lastTurn: number;
  #placesMade = 0;

  constructor(
    private readonly table: RequestTable,
    /** Told of each waiting request that comes back from the disk. */
    private readonly onRead: (request: StoredRequest) => void,
    private readonly mostHeld = DEFAULT_HELD,
  ) {
    this.#lastTurn = table.lastTurn;
    for (const [host, priority] of table.waitingHosts()) this.#lines.set(host, { rest: { priority, turn: 0 } });
  }

  /** The requests in memory that are not given out. */
  *held(): Generator<StoredRequest> {
    for (const request of this.#held.values()) if (!this.#out.has(request)) yield request;
  }

  /** Each host that may have a request to give, with at least the priority of its best. */
  *hosts(): Generator<[host: string, priority: number]> {
    for (const [host, { places, rest }] of this.#lines)
      yield [host, Math.max(places?.peek()?.priority ?? -Infinity, rest?.priority ?? -Infinity)];
  }

  find(url: string): StoredRequest | undefined {
    return this.#held.get(url) ?? this.#read(hostOf(url), requestId(url));
  }

  /** A URL's request. One that is new is `excluded` until it is judged, and must be saved. */
  findOrAdd(url: string): [request: StoredRequest, isNew: boolean] {
    const held = this.#held.get(url);
    if (held) return [held, false];
    const [host, id] = [hostOf(url), requestId(url)];
    const read = this.#read(host, id);
    if (read) return [read, false];
    const request = blankRequest(++this.#lastTurn, host, id, url);
    this.#held.set(url, request);
    return [request, true];
  }

  /** The one copy in memory of a request that was read from the table. */
  hold(read: StoredRequest): StoredRequest {
    if (read.state === 'forgotten') return read;
    const held = this.#held.get(read.url);
    if (held) return held;
    this.#held.set(read.url, read);
    if (waits(read)) this.onRead(read);
    this.line(read);
    return read;
  }

  /** Notes that a request has changed. */
  save(request: StoredRequest): void {
    this.#unwritten.add(request);
  }

  /** Gives a request its place by its present priority, if it waits. An earlier place goes stale. */
  line(request: StoredRequest): void {
    if (!waits(request)) return;
    const { priority, turn, host } = request;
    (this.#lineOf(host).places ??= new TinyQueue<Place>([], byRank)).push({ priority, turn, request });
    this.#placesMade++;
  }

  /** Makes every queue anew, after many priorities have changed. */
  reline(): void {
    for (const line of this.#lines.values()) line.places = undefined;
    this.#placesMade = 0;
    for (const request of this.held()) this.line(request);
  }

  /** A host's best request that is not given out. */
  peek(host: string): StoredRequest | undefined {
    const line = this.#lines.get(host);
    if (!line) return undefined;
    let best = this.#first(line);
    // Once is enough while there is something to give: after the strategy has learned more, the whole disk may seem better.
    if (line.rest && (!best || byRank(line.rest, best) < 0)) {
      do this.#readOn(host, line);
      while (!(best = this.#first(line)) && line.rest);
    }
    if (!best) this.#lines.delete(host);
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
    this.line(request);
  }

  outOf(host: string): number {
    return this.#outByHost.get(host) ?? 0;
  }

  isOut(request: StoredRequest): boolean {
    return this.#out.has(request);
  }

  /** Lets go of a request without writing it. */
  drop(request: StoredRequest): void {
    this.#held.delete(request.url);
    this.#unwritten.delete(request);
  }

  flush(): void {
    for (const request of this.#unwritten) this.table.put(request);
    this.#unwritten.clear();
  }

  /** Bounds memory. Only requests that are given out may be kept across a call. */
  trim(): void {
    if (this.#held.size - this.#out.size > this.mostHeld) this.#evict();
    else if (this.#placesMade > 4 * this.mostHeld + this.#lines.size) this.reline();
  }

  #evict(): void {
    const held = [...this.held()];
    const kept = new Set(
      held
        .filter(waits)
        .sort(byRank)
        .slice(0, this.mostHeld / 4),
    );
    for (const request of held) {
      if (kept.has(request)) continue;
      if (this.#unwritten.has(request) || waits(request)) this.table.put(request);
      this.drop(request);
      if (!waits(request)) continue;
      const line = this.#lineOf(request.host);
      if (!line.rest || byRank(request, line.rest) < 0) line.rest = { priority: request.priority, turn: request.turn };
    }
    this.reline();
  }

  #read(host: string, id: string): StoredRequest | undefined {
    const read = this.table.find(host, id);
    return read && this.hold(read);
  }

  #readOn(host: string, line: Line): void {
    const count = Math.min(MOST_READ, Math.ceil(this.mostHeld / 4 / this.#lines.size));
    const read = this.table.queue(host, line.rest!, count + 1);
    const next = read.length > count ? read.pop() : undefined;
    line.rest = next && { priority: next.priority, turn: next.turn };
    for (const request of read) this.hold(request);
  }

  #first({ places }: Line): StoredRequest | undefined {
    for (let place; (place = places?.peek()); places!.pop()) {
      const { request, priority } = place;
      if (priority === request.priority && waits(request) && !this.#out.has(request)) return request;
    }
    return undefined;
  }

  #lineOf(host: string): Line {
    let line = this.#lines.get(host);
    if (!line) this.#lines.set(host, (line = {}));
    return line;
  }
}
