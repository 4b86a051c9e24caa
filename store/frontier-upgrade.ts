import { pageKey } from '../frontier/evidence.js';
import { hostOf } from '../web/url.js';
import { Notes, NOTES_SCHEMA } from './notes.js';
import { blankRequest, REQUESTS_SCHEMA, RequestTable, type RequestState } from './request-table.js';
import type { Sqlite } from './sqlite.js';

type OldRow = [number, string, string, string, number, number, number, number, RequestState, string];

interface OldLink {
  /** The linking page's request id. */
  readonly source: string;
  readonly relevance: number;
  readonly anchor: string;
  readonly context: string;
}

const OLD_SEED_PRIORITY = 100;

function upgradeRequests(db: Sqlite): void {
  const requests = new RequestTable(db);
  const urlOf = db.prepare<[string]>('SELECT url FROM old_requests WHERE id = ?');
  const rows = db.prepare<OldRow>('SELECT * FROM old_requests').iterate();
  for (const [turn, id, url, host, depth, priority, hops, attempts, state, evidence] of rows) {
    const links = (JSON.parse(evidence) as OldLink[]).map(({ source, ...link }) => ({
      from: urlOf.get(source)?.[0] ?? '',
      title: '',
      ...link,
    }));
    const isSeed = priority >= OLD_SEED_PRIORITY;
    requests.put({
      ...blankRequest(turn, host, id, url),
      ...{ state, priority, depth, hops, attempts, links },
      origin: hops > 0 ? 'redirect' : isSeed ? 'seed' : links.length > 0 ? 'link' : 'capture',
      from: isSeed ? '' : (links[0]?.from ?? ''),
      claim: isSeed ? priority : links.length === 0 ? Math.min(priority, 1) : undefined,
      sources: links.map(({ from }) => pageKey(from)),
      relevances: links.map(({ relevance }) => relevance),
    });
  }
}

function upgradeHosts(db: Sqlite): void {
  const notes = new Notes(db);
  const hosts = db.prepare<[string, number, number]>(
    `SELECT host, host IN seed_hosts, sum(state = 'fetched') FROM old_requests GROUP BY host`,
  );
  for (const [host, seed, fetched] of hosts.iterate())
    if (seed || fetched) notes.set(host, 'tally', '', { seed: seed === 1, fetched, scored: 0, relevant: 0, bytes: 0 });
  for (const [origin, expiresAt, text] of db.prepare<[string, number, string]>('SELECT * FROM robots').iterate())
    notes.set(hostOf(`${origin}/`), 'robots', origin, { expiresAt, text });
}

/** Version 1 does not say which pages were relevant, so its capture is scored again. */
export function upgradeFrom1(db: Sqlite): void {
  db.exec(`ALTER TABLE requests RENAME TO old_requests; ${REQUESTS_SCHEMA}; ${NOTES_SCHEMA}`);
  upgradeRequests(db);
  upgradeHosts(db);
  db.exec('DROP TABLE old_requests; DROP TABLE seed_hosts; DROP TABLE robots; UPDATE cursors SET scored = 0');
}
