/** Which of a page's regions are taken. */
import { leavesOf, type Part } from './part.js';
import type { Region } from './regions.js';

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

/** A second list counts if its records have links and several parts, and it is nearly as weighty or has many of them. */
export const companionsOf = (main: Region, others: readonly Region[]): Region[] =>
  others.filter(({ weight, isAside, regularity, records, model }) => {
    const isWeighty = records.length >= 3 && weight >= (records.length >= 12 ? 0.15 : 0.6) * main.weight;
    return isWeighty && !isAside && regularity >= 0.85 && model.link !== '' && model.leaves > 1;
  });
