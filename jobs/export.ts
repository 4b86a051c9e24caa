import { stringify } from 'csv-stringify/sync';
import { escapeXml } from '../page/xml.js';
import type { IndexedPage } from '../store/search-index.js';
import { openIndex } from './collection.js';

export interface ExportOptions {
  readonly dir: string;
  /** Give every URL that has an outcome, not only the relevant pages. */
  readonly all?: boolean;
}

/** A crawl's pages as they stand when reading starts. The crawl may be running. */
export async function* exportPages({ dir, all }: ExportOptions): AsyncGenerator<IndexedPage> {
  const index = openIndex(dir);
  try {
    yield* index.pages(all ? 'all' : 'relevant');
  } finally {
    index.close();
  }
}

const COLUMNS = [
  'id',
  'url',
  'title',
  'label',
  'relevance',
  'outcome',
  'detail',
  'fetchedAt',
  'language',
  'contentHash',
  'keywords',
  'text',
] as const;

const cellOf = (page: IndexedPage, column: (typeof COLUMNS)[number]): string =>
  column === 'keywords' ? page.keywords.join(' ') : String(page[column] ?? '');

/** A cell that a spreadsheet would take for a formula gets an apostrophe before it. */
const csvRow = (cells: readonly string[]): string =>
  stringify([cells], { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\n;\t]/ });

const element = (name: string, text: string): string => `<${name}>${escapeXml(text)}</${name}>`;

function xmlPage(page: IndexedPage): string {
  const fields = COLUMNS.filter((column) => column !== 'text').map((column) => element(column, cellOf(page, column)));
  const images = page.images.map(({ url, alt }) => `<image url="${escapeXml(url)}" alt="${escapeXml(alt)}"/>`);
  const paragraphs = page.text
    .split('\n')
    .filter(Boolean)
    .map((paragraph) => element('p', paragraph));
  return `  <page>\n    ${[...fields, ...images, `<text>${paragraphs.join('\n')}</text>`].join('\n    ')}\n  </page>\n`;
}

const FORMATS = {
  jsonl: { start: '', page: (page: IndexedPage) => `${JSON.stringify(page)}\n`, end: '' },
  // Without the byte-order mark, Excel misreads Chinese.
  csv: {
    start: `\ufeff${csvRow(COLUMNS)}`,
    page: (page: IndexedPage) => csvRow(COLUMNS.map((column) => cellOf(page, column))),
    end: '',
  },
  xml: { start: '<?xml version="1.0" encoding="UTF-8"?>\n<pages>\n', page: xmlPage, end: '</pages>\n' },
};

export type ExportFormat = keyof typeof FORMATS;

/** Pages as the pieces of a JSON Lines, CSV or XML file. */
export async function* formatPages(pages: AsyncIterable<IndexedPage>, format: ExportFormat): AsyncGenerator<string> {
  const { start, page: write, end } = FORMATS[format];
  let opening = start;
  for await (const page of pages) {
    yield opening + write(page);
    opening = '';
  }
  yield opening + end;
}
