/** Labels as people type them. */
import { DowserError } from '../../schemas/errors.js';
import { CATCH_ALL } from '../../schemas/focus.js';
import { nearest } from '../../schemas/suggest.js';
import type { Row } from './table.js';

/** What spreadsheets and data frames write where they have no value. */
const NO_LABEL = /^(#[A-Z\d/]+[!?]|#?N\/A|NaN|nan|NULL|null|[-–—?]+)$/;
/** Shorter words are too often a letter apart by right. */
const SHORTEST_DOUBTED = 4;

export function labelIn({ cells: { label }, place }: Row): string {
  if (label && !NO_LABEL.test(label)) return label;
  throw new DowserError(
    `${place} has no label${label ? `, but "${label}"` : ''}. Give each row one, in a column named label or class.`,
  );
}

/** Labels that differ only in case, width, spacing, quotes or a full stop are one, spelt as it first comes, or as `other`. */
export function labelSpeller(): (label: string) => string {
  const spellings = new Map([[CATCH_ALL, CATCH_ALL]]);
  return (label) => {
    const spelling = label
      .normalize('NFKC')
      .replace(/[\u200b\u200e\u200f\ufeff]/g, '')
      .replace(/^["“'‘](.+)["”'’]$/, '$1')
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/ ?[/\\] ?/g, '/')
      .replace(/(?<=\p{L})[.。]$|(?<=^\d+)[.,]0$/u, '');
    const key = spelling.toLowerCase();
    if (!spellings.has(key)) spellings.set(key, spelling);
    return spellings.get(key)!;
  };
}

/** A warning, if a label is nearly one of some others. Numbered and nested labels are alike by design. */
export function misspelling(label: string, others: readonly string[]): string | undefined {
  if (label.length < SHORTEST_DOUBTED || /[\d/]/.test(label) || others.includes(label)) return undefined;
  const meant = nearest(label, others);
  return meant && `"${label}" is taken for a label of its own. Did you mean "${meant}"?`;
}
