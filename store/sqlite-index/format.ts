import { hostOf } from '../../web/url.js';
import type { Format, Sqlite } from '../sqlite.js';
import { BAND_TABLES } from './bands.js';
import { ID_TABLES } from './ids.js';

/** `concepts` is libSQL's vector of 8-bit numbers. A page's other parts are in `contents`, so that a scan is quick. */
const PAGE_COLUMNS = [
  "host TEXT NOT NULL DEFAULT ''",
  'first_seen_at INTEGER',
  'changed_at INTEGER',
  'was_relevant INTEGER NOT NULL DEFAULT 0',
  'has_images INTEGER NOT NULL DEFAULT 0',
  'date TEXT',
  'canonical TEXT',
  'fingerprint TEXT',
  'concepts BLOB',
];

const PAGES = `
  CREATE TABLE pages (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL, url TEXT NOT NULL, fetched_at INTEGER NOT NULL,
    position INTEGER NOT NULL, outcome TEXT NOT NULL, detail TEXT NOT NULL, label TEXT, relevance REAL, language TEXT,
    ${PAGE_COLUMNS.join(', ')}
  )`;
const LATEST = "CREATE INDEX latest ON pages (fetched_at) WHERE outcome = 'relevant'";

/**
 * `facts` holds numbers as numbers, which sort before all text. A key is never used twice, so readers may keep what they
 * know of it.
 */
const SINCE_VERSION_2 = `
  ${BAND_TABLES};
  CREATE TABLE mentions (key INTEGER PRIMARY KEY, mentions TEXT NOT NULL);
  CREATE TABLE facts (field TEXT, value, key INTEGER, PRIMARY KEY (field, value, key)) WITHOUT ROWID;
  CREATE TABLE forgotten (mark TEXT PRIMARY KEY) WITHOUT ROWID;
  ALTER TABLE progress ADD COLUMN last_key INTEGER NOT NULL DEFAULT 0`;

/** Version 1 holds each page's whole text. Its boilerplate would make pages look alike, so they get no fingerprints. */
function upgradeVersion1(db: Sqlite): void {
  db.exec(`
    ${PAGE_COLUMNS.map((column) => `ALTER TABLE pages ADD COLUMN ${column};`).join('')}
    ${SINCE_VERSION_2};
    UPDATE progress SET last_key = (SELECT coalesce(max(key), 0) FROM pages);
    UPDATE pages SET first_seen_at = fetched_at, changed_at = fetched_at, was_relevant = outcome = 'relevant',
      has_images = (SELECT instr(details, '"images":[{') > 0 FROM contents WHERE contents.key = pages.key)
      WHERE label IS NOT NULL`);
  const next = db.prepare<[number, string]>('SELECT key, url FROM pages WHERE key > ? ORDER BY key LIMIT 1000');
  const setHost = db.prepare('UPDATE pages SET host = ? WHERE key = ?');
  for (let rows = next.all(0); rows.length > 0; rows = next.all(rows.at(-1)![0]))
    for (const [key, url] of rows) setHost.run(hostOf(url), key);
}

/** Version 2 finds an id by a unique constraint, which goes only with its table. */
function upgradeVersion2(db: Sqlite): void {
  db.exec(`
    ALTER TABLE pages RENAME TO earlier;
    ${PAGES};
    ${ID_TABLES};
    INSERT INTO pages SELECT * FROM earlier;
    INSERT INTO old_ids SELECT id, key FROM earlier ORDER BY id;
    DROP TABLE earlier;
    ${LATEST}`);
}

/**
 * `terms` keeps no copy of the text, and is given the terms that page/words.ts makes, a Han character a term: its own
 * tokenizer only splits at spaces. A high `automerge` lets segments gather before they are merged, so that each term is
 * written few times.
 */
export const INDEX_FORMAT: Format = {
  version: 3,
  pageBytes: 16384,
  schema: `
    ${PAGES};
    ${LATEST};
    ${ID_TABLES};
    CREATE TABLE contents (
      key INTEGER PRIMARY KEY, title TEXT NOT NULL, content_hash TEXT NOT NULL, keywords TEXT NOT NULL,
      probabilities TEXT NOT NULL, details TEXT NOT NULL, text TEXT NOT NULL
    );
    CREATE VIRTUAL TABLE terms USING fts5(title, text, content = '', contentless_delete = 1, tokenize = 'ascii');
    INSERT INTO terms (terms, rank) VALUES ('hashsize', 4194304), ('automerge', 16), ('crisismerge', 64), ('pgsz', 16000);
    CREATE TABLE progress (cursor INTEGER NOT NULL);
    INSERT INTO progress VALUES (0);
    ${SINCE_VERSION_2}`,
  upgrades: { 1: upgradeVersion1, 2: upgradeVersion2 },
};
