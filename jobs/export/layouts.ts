/** Pages, records and entities in tables and in XML. */
import type { Attribute, Entity, Fact } from '../../schemas/entities.js';
import type { DataRecord } from '../../schemas/records.js';
import type { Fields } from '../../schemas/topics.js';
import type { ExportedPage } from '../../store/search-index.js';
import { element, markup, type Cell, type Layout } from './formats.js';

export interface ExportedRecord extends DataRecord {
  readonly url: string;
}

const COLUMNS = [
  ...['id', 'url', 'title', 'label', 'relevance', 'outcome', 'detail', 'fetchedAt', 'language', 'contentHash'],
  ...['keywords', 'text', 'author', 'date', 'canonical', 'licence', 'optOuts', 'firstSeenAt', 'changedAt'],
  ...['duplicateOf', 'duplicates'],
] as const;
/** These are there only if they were asked for. */
const EXTRA_COLUMNS = ['change', 'markdown'] as const;

type Column = (typeof COLUMNS | typeof EXTRA_COLUMNS)[number];

const columnsOf = (page?: ExportedPage): Column[] => [
  ...COLUMNS,
  ...EXTRA_COLUMNS.filter((column) => page?.[column] !== undefined),
];

function cellOf(page: ExportedPage, column: Column): Cell {
  const value = page[column];
  return typeof value === 'object' ? value?.join(' ') : value;
}

const fieldElements = (fields: Fields): string[] =>
  Object.entries(fields).map(([name, value]) => element('field', String(value), { name }));

const fieldsOf = ({ text, fields }: DataRecord): string[] => [element('text', text), ...fieldElements(fields)];

export const PAGES: Layout<ExportedPage> = {
  columns: (first) => [...columnsOf(first), 'fields'],
  cells: (page) => [
    ...columnsOf(page).map((column) => cellOf(page, column)),
    Object.keys(page.fields).length > 0 ? JSON.stringify(page.fields) : '',
  ],
  names: ['pages', 'page'],
  children(page) {
    const paragraphs = page.text.split('\n').filter(Boolean);
    return [
      ...columnsOf(page).flatMap((column) => (column === 'text' ? [] : element(column, cellOf(page, column)))),
      ...fieldElements(page.fields),
      ...page.images.map(({ url, alt }) => markup('image', { url, alt })),
      ...page.records.map((record) => markup('record', { region: record.region }, fieldsOf(record).join(''))),
      markup('text', {}, paragraphs.map((paragraph) => element('p', paragraph)).join('\n')),
    ];
  },
};

const RECORD_COLUMNS = ['url', 'region', 'text'];

/** A field that has the name of one of the first three columns is `field.NAME`. */
export const recordsWith = (names: readonly string[]): Layout<ExportedRecord> => ({
  columns: () => [...RECORD_COLUMNS, ...names.map((name) => (RECORD_COLUMNS.includes(name) ? `field.${name}` : name))],
  cells: ({ url, region, text, fields }) => [
    ...[url, region, text],
    ...names.map((name) => (Object.hasOwn(fields, name) ? fields[name] : '')),
  ],
  names: ['records', 'record'],
  children: (record) => [element('url', record.url), element('region', record.region), ...fieldsOf(record)],
});

const FACT_COLUMNS = ['', '.unit', '.confidence', '.source', '.conflicts'];

/** A cell of several values has one on each line. */
function factCells({ values = [], conflicts = [] }: Partial<Attribute> = {}): Cell[] {
  const each = (cellOfFact: (fact: Fact) => Cell): Cell =>
    values.length === 1 ? cellOfFact(values[0]) : values.map(cellOfFact).join('\n');
  return [
    each(({ value }) => value),
    each(({ unit }) => unit),
    each(({ confidence }) => confidence),
    each(({ sources }) => sources[0].url),
    conflicts.map(({ value, unit, sources }) => `${`${value} ${unit}`.trim()} (${sources[0].url})`).join('\n'),
  ];
}

function factMarkup(name: string, { value, unit, confidence, sources }: Fact): string {
  const pages = sources.map(({ text, ...source }) => element('source', text, source));
  return markup(name, { content: value, unit: unit || undefined, confidence }, pages.join(''));
}

export const entitiesWith = (names: readonly string[]): Layout<Entity> => ({
  columns: () => [
    'entity.id',
    'entity.type',
    ...names.flatMap((name) => FACT_COLUMNS.map((end) => name + end)),
    'entity.urls',
  ],
  cells: ({ id, type, attributes, urls }) => [
    ...[id, type],
    ...names.flatMap((name) => factCells(Object.hasOwn(attributes, name) ? attributes[name] : undefined)),
    urls.join(' '),
  ],
  names: ['entities', 'entity'],
  children: ({ id, type, attributes, urls }) => [
    element('id', id),
    element('type', type),
    ...Object.entries(attributes).map(([name, { kind, values, conflicts }]) => {
      const facts = [
        ...values.map((fact) => factMarkup('value', fact)),
        ...conflicts.map((fact) => factMarkup('conflict', fact)),
      ];
      return markup('attribute', { name, kind }, facts.join(''));
    }),
    ...urls.map((url) => element('url', url)),
  ],
});
