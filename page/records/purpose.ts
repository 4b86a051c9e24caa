/** Tells a page that is there for its list from one that describes a single thing. */
import { headersAt } from './headers.js';
import { labelled, labelsIn } from './labels.js';
import { branch, isAsideOf, leavesOf, NONE, RECORD, textOf, withChildren, type Part } from './part.js';
import { rowsOf, type Region } from './regions.js';

/** A table of attributes has no more rows, and a row is no longer. */
const MAX_ATTRIBUTES = 40;
const MAX_ATTRIBUTE_LENGTH = 120;

/**
 * Rows that each give another attribute are one record's fields, and no list. With no colons to tell, attributes differ
 * from a list of names and values in that only some are numbers.
 */
export function isAttributes({ records, model, path }: Region, body: Part): boolean {
  if (records.length > MAX_ATTRIBUTES || model.length > MAX_ATTRIBUTE_LENGTH || records.every(({ link }) => link))
    return false;
  const rows = records.flatMap(({ children }) => children);
  const values = labelled(branch(RECORD, NONE, rows));
  if (labelsIn(values).size < Math.max(2, 0.6 * records.length)) return false;
  if (records.filter((record) => /[:：]/.test(textOf(record))).length > records.length / 2) return true;
  const kinds = new Set(leavesOf(values).map(({ text }) => /\d/.test(text)));
  return kinds.size > 1 && headersAt(body, path, (row) => !rows.includes(row)).size === 0;
}

/** The page without its menus, sidebars and footers, and without some parts. */
export function contentOf(body: Part, without: ReadonlySet<Part> = new Set()): Part {
  const isKept = (part: Part): boolean => !without.has(part) && !isAsideOf(body, part);
  const content = (part: Part): Part =>
    part.leaves < 2 ? part : withChildren(part, part.children.filter(isKept).map(content));
  return content(body);
}

/** An article's paragraphs and a page's sections repeat too. Records have links, or else several fields in strict order. */
function genuineness({ records, regularity, model }: Region): number {
  const isTabular = regularity >= 0.9 && (model.leaves > 1 || model.children[0].tag === 'li');
  return isTabular ? 1 : (records.filter(({ link }) => link).length / records.length) ** 2;
}

/**
 * A region's weight, over what the rest of the page sets against it: its running text, and its labelled values. At 1
 * or more, the page is a list page.
 */
export function dominanceOf(region: Region, body: Part, counts?: (leaf: Part) => boolean): number {
  const length = region.records.reduce((sum, record) => sum + record.length, 0);
  const genuine = genuineness(region);
  if (genuine > 0.8 && length > 0.85 * body.length) return Infinity;
  const rest = contentOf(body, rowsOf(region.records));
  const prose = leavesOf(rest).reduce(
    (sum, leaf) => sum + (leaf.link || counts?.(leaf) === false ? 0 : leaf.length),
    0,
  );
  const labels = labelsIn(labelled(rest)).size;
  // Short records weigh little, and may yet be nearly all that a page says.
  if (genuine > 0.8 && !region.isAside && length >= (labels < 4 ? 2 : 6) * prose) return Infinity;
  return (genuine * region.weight) / (1 + 0.3 * prose + (labels < 3 ? 0 : 20 * labels ** 2));
}
