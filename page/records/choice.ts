/** Which of a page's regions are taken. */
import { readByRule, type List } from './lists.js';
import { leavesOf, type Part } from './part.js';
import type { Pattern } from './pattern.js';
import type { Region } from './regions.js';
import type { Rules } from './rules.js';

/** The regions in turn, without any that shares its text with an earlier one. */
export function apart(regions: readonly Region[]): Region[] {
  if (regions.length < 2) return [...regions];
  const taken = new Set<Part>();
  return regions.filter(({ records }) => {
    if (records.some((record) => leavesOf(record).some((leaf) => taken.has(leaf)))) return false;
    for (const record of records) for (const leaf of leavesOf(record)) taken.add(leaf);
    return true;
  });
}

/** The first region, and each whose records have links and several parts, if it is nearly as weighty or has many of them. */
export const withCompanions = (regions: readonly Region[]): Region[] =>
  regions.filter(({ weight, isAside, regularity, records, model }, at) => {
    const isWeighty = records.length >= 3 && weight >= (records.length >= 12 ? 0.15 : 0.6) * regions[0].weight;
    return at === 0 || (isWeighty && !isAside && regularity >= 0.85 && model.link !== '' && model.leaves > 1);
  });

const distinctionsOf = ({ classes, label, children }: Pattern): number =>
  children.reduce((sum, child) => sum + distinctionsOf(child), classes.length > 0 || label ? 1 : 0);

/** A pattern of bare tags also fits the tables that lay a page out, so it is not set against a list that was found. */
const isTelling = (pattern: Pattern): boolean => pattern.size >= 4 && distinctionsOf(pattern) >= 2;

/**
 * The list that a rule finds where matching alone would miss it, as on a last page with one record. Against a list that
 * was `found`, a person's rule always wins, and a learned one only with records too few to have been found themselves.
 */
export function knownList(
  body: Part,
  rules: Rules,
  found: Region | undefined,
  isWanted: (list: List) => boolean,
): List | undefined {
  for (const by of rules.ofKind('list')) {
    if (by.rule.path === found?.path && by.rule.opener === found.opener) return undefined;
    if (found && !by.isCorrected && !isTelling(by.pattern)) continue;
    const list = readByRule(body, by);
    const length = list.records.reduce((sum, record) => sum + record.length, 0);
    const wins = !found || by.isCorrected || (list.records.length < 3 && length >= found.weight / 2);
    if (length > 0 && wins && isWanted(list)) return list;
  }
  return undefined;
}
