import type { Want } from '../schemas/want.js';
import type { Sqlite, Statement } from './sqlite.js';

/**
 * Only a `fetched` request counts against the budget, and an image that has come is `saved`. A `failed` one is tried
 * again by the next run. An `excluded` one may yet come to wait, and a `forgotten` one never will.
 */
export type RequestState = 'waiting' | 'fetched' | 'saved' | 'skipped' | 'failed' | 'excluded' | 'forgotten';

/** One link to a URL. */
export interface InLink {
  /** The linking page's address, title and relevance. */
  readonly from: string;
  readonly title: string;
  readonly relevance: number;
  readonly anchor: string;
  readonly context: string;
}

/** What the links to a URL say of it. */
export interface Evidence {
  /** The few from the most relevant pages, the best first. */
  links: readonly InLink[];
  /** The keys of many more of the linking pages, and the relevance of each. */
  sources: number[];
  relevances: number[];
  /** The fewest off-topic pages in a row that lead to it. */
  distance: number;
}

export interface StoredRequest extends Evidence, Pick<Want, 'url'> {
  /** Its place in the order of discovery, which decides between equal priorities. */
  readonly turn: number;
  readonly id: string;
  readonly host: string;
  purpose: Want['purpose'];
  state: RequestState;
  priority: number;
  depth: number;
  /** The way that led to it in the fewest steps. */
  origin: Want['origin'];
  from: string;
  hops: number;
  attempts: number;
  /** The least priority that it has, whatever its links say. */
  claim?: number;
  /** Why it is excluded, or gave no page. */
  reason?: string;
  /** What each part of the strategy made of it when it was given out. */
  scores?: Readonly<Record<string, number>>;
  /** Its own page's, once that is scored. */
  relevance?: number;
  relevant?: boolean;
}

/** A place in a host's queue. */
export type Rank = Pick<StoredRequest, 'priority' | 'turn'>;

/** `details` is JSON: the fields that no query needs, where they differ from a blank request's. */
export const REQUESTS_SCHEMA = `
  CREATE TABLE requests (
    turn INTEGER PRIMARY KEY, host TEXT NOT NULL, id TEXT NOT NULL, url TEXT NOT NULL, state TEXT NOT NULL,
    priority REAL NOT NULL, details TEXT NOT NULL, UNIQUE (host, id)
  );
  CREATE INDEX queues ON requests (host, priority DESC) WHERE state = 'waiting';
  CREATE INDEX failed ON requests (turn) WHERE state = 'failed'`;

const FROM_A_PLACE = `host = ?1 AND state = 'waiting' AND priority <= ?2 AND (priority < ?2 OR turn >= ?3)
  ORDER BY priority DESC, turn`;

type Row = [number, string, string, string, RequestState, number, string];

function requestOf(row: Row): StoredRequest {
  const request = Object.assign(blankRequest(row[0], row[1], row[2], row[3]), JSON.parse(row[6]) as object);
  request.state = row[4];
  request.priority = row[5];
  return request;
}

function detailsOf(request: StoredRequest): string {
  const { purpose, origin, claim, reason, scores, relevance, relevant } = request;
  // Once a page has come, and why it was chosen is on record, it is never scored again.
  const hasSources = request.sources.length > 0 && !(scores && request.state === 'fetched');
  return JSON.stringify({
    purpose: purpose === 'page' ? undefined : purpose,
    origin: origin === 'link' ? undefined : origin,
    depth: request.depth || undefined,
    from: request.from || undefined,
    hops: request.hops || undefined,
    attempts: request.attempts || undefined,
    distance: request.distance || undefined,
    links: request.links.length > 0 ? request.links : undefined,
    sources: hasSources ? request.sources : undefined,
    relevances: hasSources ? request.relevances : undefined,
    claim,
    reason,
    scores,
    relevance,
    relevant,
  } satisfies Record<Exclude<keyof StoredRequest, 'turn' | 'host' | 'id' | 'url' | 'state' | 'priority'>, unknown>);
}

/** Every request has all fields from the start, so that all have one shape in memory. */
export const blankRequest = (turn: number, host: string, id: string, url: string): StoredRequest => ({
  turn,
  host,
  id,
  url,
  state: 'excluded',
  priority: 0,
  purpose: 'page',
  depth: 0,
  origin: 'link',
  from: '',
  hops: 0,
  attempts: 0,
  links: [],
  sources: [],
  relevances: [],
  distance: 0,
  claim: undefined,
  reason: undefined,
  scores: undefined,
  relevance: undefined,
  relevant: undefined,
});

/** Every request that a crawl knows of, on disk. */
export class RequestTable {
  readonly #sql;

  constructor(
    db: Sqlite,
    private readonly changed?: (host: string, key: string, value: StoredRequest | null) => void,
  ) {
    const select = (rest: string): Statement<Row> => db.prepare<Row>(`SELECT * FROM requests WHERE ${rest}`);
    this.#sql = {
      find: select('host = ? AND id = ?'),
      queue: select(`${FROM_A_PLACE} LIMIT ?4`),
      // The index alone answers this.
      place: db.prepare<[number, number]>(`SELECT priority, turn FROM requests WHERE ${FROM_A_PLACE} LIMIT 1`),
      after: select('turn > ? AND state IN (SELECT value FROM json_each(?)) ORDER BY turn LIMIT 1000'),
      failed: select("turn > ? AND state = 'failed' ORDER BY turn LIMIT 1000"),
      ofHost: select('host = ? AND id > ? ORDER BY id LIMIT 1000'),
      quoting: select('turn > ? AND instr(details, ?) ORDER BY turn LIMIT 1000'),
      lastTurn: db.prepare<[number]>('SELECT coalesce(max(turn), 0) FROM requests'),
      hosts: db.prepare<[string, number]>(
        `SELECT host, max(priority) FROM requests WHERE state = 'waiting' GROUP BY host ORDER BY min(turn)`,
      ),
      count: db.prepare<[RequestState, number]>('SELECT state, count(*) FROM requests GROUP BY state'),
      put: db.prepare(`INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (turn) DO UPDATE
        SET url = ?4, state = ?5, priority = ?6, details = ?7`),
      update: db.prepare('UPDATE requests SET state = ?, priority = ?, details = ? WHERE turn = ?'),
      remove: db.prepare('DELETE FROM requests WHERE host = ? AND id = ?'),
    };
  }

  get lastTurn(): number {
    return this.#sql.lastTurn.get()![0];
  }

  find(host: string, id: string): StoredRequest | undefined {
    const row = this.#sql.find.get(host, id);
    return row && requestOf(row);
  }

  /** Some of a host's waiting requests, from a place in its queue on, and the place of the one after them. */
  queue(host: string, { priority, turn }: Rank, count: number): { requests: StoredRequest[]; next?: Rank } {
    const requests = this.#sql.queue.all(host, priority, turn, count).map(requestOf);
    const last = requests.at(count - 1);
    const next = last && this.#sql.place.get(host, last.priority, last.turn + 1);
    return { requests, next: next && { priority: next[0], turn: next[1] } };
  }

  /** Each host that has waiting requests, with their best priority. */
  waitingHosts(): Iterable<[host: string, priority: number]> {
    return this.#sql.hosts.iterate();
  }

  inStates(states: readonly RequestState[]): Iterable<StoredRequest> {
    return paged((last) => this.#sql.after.all(last?.turn ?? 0, JSON.stringify(states)));
  }

  failed(): Iterable<StoredRequest> {
    return paged((last) => this.#sql.failed.all(last?.turn ?? 0));
  }

  ofHost(host: string): Iterable<StoredRequest> {
    return paged((last) => this.#sql.ofHost.all(host, last?.id ?? ''));
  }

  /** The requests that hold some text in their evidence, and perhaps others. It reads the whole table. */
  quoting(text: string): Iterable<StoredRequest> {
    return paged((last) => this.#sql.quoting.all(last?.turn ?? 0, JSON.stringify(text).slice(1, -1)));
  }

  count(): Partial<Record<RequestState, number>> {
    return Object.fromEntries(this.#sql.count.all());
  }

  put(request: StoredRequest): void {
    const { turn, host, id, url, state, priority } = request;
    this.#sql.put.run(turn, host, id, url, state, priority, detailsOf(request));
    this.changed?.(host, id, request);
  }

  /** A quicker `put`, for a request that the table holds. */
  update(request: StoredRequest): void {
    this.#sql.update.run(request.state, request.priority, detailsOf(request), request.turn);
    this.changed?.(request.host, request.id, request);
  }

  remove(host: string, id: string): void {
    this.#sql.remove.run(host, id);
    this.changed?.(host, id, null);
  }
}

/** Reads a page of rows at a time, so that the table may be written meanwhile. */
function* paged(next: (last: StoredRequest | undefined) => Row[]): Generator<StoredRequest> {
  for (let page = next(undefined).map(requestOf); page.length > 0; page = next(page.at(-1)).map(requestOf)) yield* page;
}
