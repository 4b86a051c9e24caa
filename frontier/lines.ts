import TinyQueue from 'tinyqueue';
import type { Rank, StoredRequest } from '../store/request-table.js';

interface Place extends Rank {
  readonly request: StoredRequest;
}

export const byRank = (a: Rank, b: Rank): number => b.priority - a.priority || a.turn - b.turn;

/** For each host, the part of its queue that is in memory. A place that has gone stale is dropped when it comes first. */
export class Lines {
  readonly #lines = new Map<string, TinyQueue<Place>>();
  /** Since they were last cleared. */
  placesMade = 0;

  constructor(private readonly mayGo: (request: StoredRequest) => boolean) {}

  /** Gives a request its place by its present priority, if it may go. An earlier place goes stale. */
  add(request: StoredRequest): void {
    if (!this.mayGo(request)) return;
    const { priority, turn, host } = request;
    const place = { priority, turn, request };
    const line = this.#lines.get(host);
    if (line) line.push(place);
    else this.#lines.set(host, new TinyQueue([place], byRank));
    this.placesMade++;
  }

  first(host: string): StoredRequest | undefined {
    const line = this.#lines.get(host);
    for (let place; (place = line?.peek()); line!.pop())
      if (place.priority === place.request.priority && this.mayGo(place.request)) return place.request;
    this.#lines.delete(host);
    return undefined;
  }

  /** Each host that has a line, with at least the priority of its best. */
  *hosts(): Generator<[host: string, priority: number]> {
    for (const [host, line] of this.#lines) if (line.length > 0) yield [host, line.peek()!.priority];
  }

  /** Makes every line anew, of these requests. */
  reset(requests: Iterable<StoredRequest>): void {
    this.#lines.clear();
    this.placesMade = 0;
    for (const request of requests) this.add(request);
  }
}
