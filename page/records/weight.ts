/** How much a run of records looks like the data that its page is there to show. */
import { linesOf, recordOf } from './lines.js';
import { similarity } from './matching.js';
import { branch, coreOf, Gap, NONE, RECORD, spread, type Part } from './part.js';
import type { Run } from './runs.js';

/** So much any menu item says, and counts for nothing, except in a table's row. */
const FREE_LENGTH = 12;
/** More counts for no more, or the few blocks that lay a page out would outweigh the list inside one of them. */
export const FULL_LENGTH = 600;
const SAMPLED = 12;
const MAX_BUNDLED_LINES = 32;

/** Whether a record is only several smaller ones, as a row of a grid is. */
export function isBundle(record: Part): boolean {
  const lines = linesOf(coreOf(record))
    .slice(0, MAX_BUNDLED_LINES)
    .map((line) => recordOf([line]))
    .filter(({ length }) => length > 0);
  for (let period = 1; period <= lines.length / 2; period++) {
    const first = branch(RECORD, NONE, lines.slice(0, period));
    const repeats = lines.slice(period).every((line, at) => similarity(line, lines[at]) >= 0.75);
    if (repeats && lines.length % period === 0)
      return first.leaves > 1 || first.linkedLength > 20 || record.children.length > 1;
  }
  return false;
}

const share = <T>(items: readonly T[], holds: (item: T) => boolean): number =>
  items.filter(holds).length / items.length;

/** Lines can be cut into like records at any line. The right cut is at the widest gap, or else before the link. */
function startsWell({ children, gap, link }: Part): boolean {
  const second = children.findIndex((child, at) => at > 0 && child.gap >= Gap.line);
  if (second < 0) return true;
  const inner = children.slice(1).reduce((widest, child) => Math.max(widest, child.gap), 0);
  return inner === gap ? !link || children.slice(0, second).some((child) => child.link) : inner < gap;
}

export function weigh({ records, model, regularity }: Run): number {
  const sample = spread(records, SAMPLED);
  const isRow =
    model.children[0].tag === 'tr' && model.children[0].children.filter(({ length }) => length > 0).length > 2;
  const free = isRow ? 0 : FREE_LENGTH;
  const said = records.reduce((sum, { length }) => sum + Math.max(1, Math.min(length, FULL_LENGTH) - free), 0);
  const linked = share(sample, ({ link }) => link !== '');
  const compound = share(sample, ({ leaves }) => leaves > 1);
  const mixed = share(sample, ({ length, linkedLength }) => linkedLength < 0.9 * length);
  const sizes = sample.map(({ leaves }) => leaves).sort((a, b) => a - b);
  const evenness = (sizes[sizes.length >> 2] + 2) / (sizes[sizes.length - 1 - (sizes.length >> 2)] + 2);
  const traits = [
    Math.sqrt(evenness),
    regularity ** (1 + 4 / records.length),
    0.4 + 0.6 * linked,
    0.5 + 0.5 * compound,
    0.6 + 0.4 * mixed,
    Math.max(0.2, 1 - 1.8 / (records.length + 0.3)),
    isBundle(model) ? 0.3 : 1,
    startsWell(model) ? 1 : 0.7,
  ];
  return traits.reduce((product, trait) => product * trait, said);
}
