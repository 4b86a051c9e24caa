/** The book pages of the SWDE set (Hao, Cai, Pang and Zhang): a folder a site, with a TSV of true values an attribute. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeHTML } from 'entities';

export const ATTRIBUTES = {
  title: { type: 'text' },
  author: { type: 'text', many: true },
  publisher: { type: 'text' },
  publication_date: { type: 'date' },
  isbn_13: { type: 'isbn' },
};
export type Name = keyof typeof ATTRIBUTES;
export const NAMES = Object.keys(ATTRIBUTES) as Name[];

export interface Book {
  readonly site: string;
  readonly number: number;
  readonly path: string;
  readonly truth: Record<Name, string[]>;
}

export const KNOWN = 10;
/** Settings were chosen on the pages before this one. */
export const FIRST_HELD_OUT = 200;

export function readBooks(folder: string): Book[] {
  return readdirSync(folder).flatMap((site) => {
    const books = new Map<string, Book>();
    for (const name of NAMES) {
      for (const row of readFileSync(join(folder, site, `${name}.tsv`), 'utf8')
        .trim()
        .split(/\r?\n/)) {
        const [page, count, ...values] = row.split('\t');
        if (!books.has(page))
          books.set(page, {
            site,
            number: Number(page),
            path: join(folder, site, `${page}.htm`),
            truth: {} as Book['truth'],
          });
        // The set gives whole text nodes, some of which start with their label's colon.
        books.get(page)!.truth[name] =
          count === '0'
            ? []
            : values.map((value) =>
                decodeHTML(value)
                  .replace(/^[:\s]+/, '')
                  .trim(),
              );
      }
    }
    return [...books.values()];
  });
}
