/** A crawl's pages, records, entities and capture, as objects or as files. The crawl may be running. */
import { gzipSync } from 'node:zlib';
import type { Entity } from '../schemas/entities.js';
import { UsageError } from '../schemas/errors.js';
import type { ExportedPage } from '../store/search-index.js';
import { typeNamed } from '../store/search/facts.js';
import { openIndex, reading, streaming } from './folder/collection.js';
import { formatted, type ExportFormat } from './export/formats.js';
import { entitiesWith, PAGES, recordsWith, type ExportedRecord } from './export/layouts.js';
import { timeOf } from './export/since.js';

export type { ExportedRecord, ExportFormat };

export interface ExportOptions {
  readonly dir: string;
  /** Give every URL that has an outcome, not only the relevant pages. */
  readonly all?: boolean;
  /** Give only what is new, changed or gone since a time: `2024-06-01`, `2024-06-01T08:00Z`, `24h`. */
  readonly since?: Date | string;
  /** Give one page for each group of near-duplicates. */
  readonly distinct?: boolean;
  /** Give each page's main text as Markdown too. */
  readonly markdown?: boolean;
}

export interface ExportFileOptions extends ExportOptions {
  /** `warc` and `warc.gz` give the capture. */
  readonly format?: ExportFormat | 'warc' | 'warc.gz';
  /** Give the pages' records in their place. */
  readonly records?: boolean;
  /** Give entities: all of them, or those of `type`. */
  readonly entities?: boolean;
  readonly type?: string;
}

/** As many as Excel takes. */
const MAX_COLUMNS = 16_000;

/** The pages as they stand when reading starts. */
export async function* exportPages(options: ExportOptions): AsyncGenerator<ExportedPage> {
  const { dir, all, distinct, markdown } = options;
  const since = options.since === undefined ? undefined : timeOf(options.since);
  for await (const page of streaming(dir, (index) => index.pages({ all, since, markdown })))
    if (!distinct || page.duplicateOf === null) yield page;
}

export async function* exportRecords(options: ExportOptions): AsyncGenerator<ExportedRecord> {
  for await (const { url, outcome, records } of exportPages(options))
    if (outcome === 'relevant') for (const record of records) yield { url, ...record };
}

/** Each entity is merged from all the pages that mention it. */
export const exportEntities = ({ dir, type }: Pick<ExportFileOptions, 'dir' | 'type'>): AsyncGenerator<Entity> =>
  streaming(dir, async function* (index) {
    yield* index.entities(type === undefined ? type : typeNamed(type, Object.keys(await index.entityTypes())));
  });

/** Pages as the pieces of a JSON Lines, CSV or XML file. */
export const formatPages = (pages: AsyncIterable<ExportedPage>, format: ExportFormat): AsyncGenerator<string> =>
  formatted(pages, format, PAGES);

/** A table's columns must be known before its first row, so the records are read twice. */
async function fieldNames(options: ExportOptions): Promise<string[]> {
  const names = new Set<string>();
  for await (const { fields } of exportRecords(options)) {
    for (const name of Object.keys(fields)) names.add(name);
    if (names.size > MAX_COLUMNS)
      throw new UsageError(`The records have more than ${MAX_COLUMNS} fields, too many for CSV. Use jsonl or xml.`);
  }
  return [...names];
}

async function attributeNames({ dir, type }: ExportFileOptions): Promise<string[]> {
  const types = await reading(openIndex(dir), (index) => index.entityTypes());
  return type === undefined ? [...new Set(Object.values(types).flat())] : types[typeNamed(type, Object.keys(types))];
}

async function* warcOf({ dir, since, format }: ExportFileOptions): AsyncGenerator<Uint8Array> {
  const from = since === undefined ? -Infinity : timeOf(since);
  const [{ formatInfo, formatRecord }, { controlsOf }] = await Promise.all([
    import('../store/warc.js'),
    import('./folder/open-controls.js'),
  ]);
  const joined = (parts: Uint8Array[]): Uint8Array =>
    format === 'warc' ? Buffer.concat(parts) : gzipSync(Buffer.concat(parts), { level: 1 });
  const controls = await controlsOf(dir);
  try {
    yield joined(formatInfo());
    for await (const fetched of controls.captured())
      if (fetched.visit.fetchedAt >= from) yield joined(formatRecord(fetched));
  } finally {
    await controls.close();
  }
}

function refuse(options: ExportFileOptions, what: string, names: readonly (keyof ExportFileOptions)[]): void {
  const given = names.find((name) => options[name]);
  if (given) throw new UsageError(`--${given} does not apply to ${what}.`);
}

/** The pieces of the file that `dowser export` prints. */
export async function* exportFile(options: ExportFileOptions): AsyncGenerator<string | Uint8Array> {
  const { format = 'jsonl' } = options;
  if (format === 'warc' || format === 'warc.gz') {
    refuse(options, 'WARC, which holds every visit', ['distinct', 'markdown', 'records', 'entities', 'type']);
    yield* warcOf(options);
  } else if (options.entities || options.type !== undefined) {
    refuse(options, 'entities', ['since', 'distinct', 'markdown', 'records']);
    yield* formatted(exportEntities(options), format, entitiesWith(await attributeNames(options)));
  } else if (options.records) {
    refuse(options, 'records', ['markdown']);
    yield* formatted(exportRecords(options), format, recordsWith(format === 'csv' ? await fieldNames(options) : []));
  } else yield* formatPages(exportPages(options), format);
}
