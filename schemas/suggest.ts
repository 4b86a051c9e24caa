/** What a user who misspelt a name may have meant. */
import leven from 'leven';

/** A name without what people vary freely: `maxPages`, `max-pages` and `MAX_PAGES` are one. */
export const bareName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** Two swapped letters count as two edits. */
const LEAST_ALLOWANCE = 2;
const SHORTEST_PART = 4;

/** The name that is a few edits away or, failing that, one of which only a part was typed. */
export function nearest(typed: string, names: readonly string[]): string | undefined {
  const word = bareName(typed);
  const allowed = Math.min(word.length - 1, Math.max(LEAST_ALLOWANCE, word.length / 3));
  const [best] = names
    .map((name) => ({ name, edits: leven(word, bareName(name), { maxDistance: Math.ceil(allowed) + 1 }) }))
    .sort((a, b) => a.edits - b.edits);
  if (best?.edits <= allowed) return best.name;
  return word.length < SHORTEST_PART ? undefined : names.find((name) => bareName(name).includes(word));
}

/** A sentence to add to a message, after a space; or nothing, if no name is near. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const meant = nearest(typed, names);
  return meant === undefined ? '' : ` Did you mean "${meant}"?`;
}
