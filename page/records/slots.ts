/**
 * Lines up several trees that were made from one template, as RoadRunner does. What one tree has and another lacks is
 * optional or, if it is like its neighbour, repeated. No choice is ever taken back, so the time is polynomial.
 */
import { affinity, align, similarity } from './matching.js';
import { isCell, TEXT, type Part } from './part.js';

/** One place in the template, with what each tree has there. */
export interface Slot {
  readonly members: Part[];
  /** For each member, the place of its parent among the parents. */
  readonly holders: number[];
  repeated: boolean;
}

/** A repeated group has at most so many siblings, as a heading and its paragraph are two. */
const MAX_PERIOD = 3;
/** Two of these side by side are a repetition. Of anything else, they may be two fields. */
const ITEMS = new Set(['a', 'img', 'li', 'tr']);

/** More paragraphs in a row are running text, even if every tree has as many. */
const MAX_PARAGRAPHS = 6;

/** Punctuation only parts values, and comes and goes with them. */
export const saysSomething = (part: Part): boolean =>
  part.tag !== TEXT || part.label !== '' || part.length > 8 || /[\p{L}\p{N}\p{Sc}\p{So}%]/u.test(part.text);

/** Each parent's children are aligned with the slots so far. The others start slots, after the last one that matched. */
function gathered(parents: readonly Part[]): Slot[] {
  let slots: Slot[] = [];
  const largestFirst = [...parents.keys()].sort((a, b) => parents[b].children.length - parents[a].children.length);
  for (const holder of largestFirst) {
    const children = parents[holder].children.filter(saysSomething);
    const partners = align(
      slots.map(({ members }) => members[0]),
      children,
    );
    const merged: Slot[] = [];
    let passed = 0;
    children.forEach((child, at) => {
      while (passed <= partners[at]) merged.push(slots[passed++]);
      if (partners[at] < 0) merged.push({ members: [], holders: [], repeated: false });
      merged[merged.length - 1].members.push(child);
      merged[merged.length - 1].holders.push(holder);
    });
    slots = merged.concat(slots.slice(passed));
  }
  return slots;
}

function repeats({ members: [a] }: Slot, { members: [b] }: Slot): boolean {
  if (a.tag !== b.tag || a.label !== b.label || a.classes[0] !== b.classes[0] || isCell(a)) return false;
  return a.tag === 'p' ? a.label === '' : similarity(a, b) >= 0.75 && affinity(a, b) >= 0.4;
}

export const presence = ({ holders }: Slot): number => new Set(holders).size;

/** Slots that are alike and near each other become one, if the parents differ in how many of them they fill. */
function folded(slots: readonly Slot[]): Slot[] {
  const families: Slot[][] = [];
  slots.forEach((slot, at) => {
    const near = slots.slice(Math.max(0, at - MAX_PERIOD), at).findLastIndex((other) => repeats(other, slot));
    families.push(near < 0 ? [] : families[Math.max(0, at - MAX_PERIOD) + near]);
    families[at].push(slot);
  });
  const isRepetition = new Map<Slot[], boolean>();
  return slots.flatMap((slot, at) => {
    const family = families[at];
    if (slot === family[0]) {
      const [{ tag }] = slot.members;
      const isLong = family.length > 2 || ITEMS.has(tag);
      const varies = new Set(family.map(presence)).size > 1;
      isRepetition.set(
        family,
        (isLong && varies) || (family.length > 3 && ITEMS.has(tag)) || (family.length > MAX_PARAGRAPHS && tag === 'p'),
      );
    }
    if (!isRepetition.get(family)) return slot;
    if (slot !== family[0]) return [];
    return {
      members: family.flatMap(({ members }) => members),
      holders: family.flatMap(({ holders }) => holders),
      repeated: true,
    };
  });
}

/** The slots among some parents' children, in order. */
export const slotsOf = (parents: readonly Part[]): Slot[] => folded(gathered(parents));
