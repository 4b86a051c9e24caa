import type { Format } from './sqlite.js';

/**
 * `pages` is narrow, so that counting it is quick. `terms` keeps no copy of the text, and is given the terms that
 * page/words.ts makes, a Han character a term: its own tokenizer only splits at spaces. A high
 * `automerge` lets segments gather before they are merged, so that each term is written few times.
 */
export const INDEX_FORMAT: Format = {
  version: 1,
  pageBytes: 16384,
  schema: `
    CREATE TABLE pages (
      key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, url TEXT NOT NULL, fetched_at INTEGER NOT NULL,
      position INTEGER NOT NULL, outcome TEXT NOT NULL, detail TEXT NOT NULL, label TEXT, relevance REAL, language TEXT
    );
    CREATE TABLE contents (
      key INTEGER PRIMARY KEY, title TEXT NOT NULL, content_hash TEXT NOT NULL, keywords TEXT NOT NULL,
      probabilities TEXT NOT NULL, details TEXT NOT NULL, text TEXT NOT NULL
    );
    CREATE VIRTUAL TABLE terms USING fts5(title, text, content = '', contentless_delete = 1, tokenize = 'ascii');
    INSERT INTO terms (terms, rank) VALUES ('hashsize', 4194304), ('automerge', 16), ('crisismerge', 64), ('pgsz', 16000);
    CREATE TABLE progress (cursor INTEGER NOT NULL);
    INSERT INTO progress VALUES (0)`,
};
