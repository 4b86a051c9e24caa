/** Infers the pattern of some records, or of some pages, and names its fields. */
import { BLOCK_TAGS } from '../tags.js';
import { labelsIn } from './labels.js';
import { align } from './matching.js';
import { Names, titlesPage, titlesRecord } from './names.js';
import { leavesOf, spread, TEXT, textOf, withChildren, type Part } from './part.js';
import { leavesIn, patternOf, type Pattern } from './pattern.js';
import { repetitionOf } from './reading.js';
import { presence, saysSomething, slotsOf, type Slot } from './slots.js';

/** A repeated slot may have thousands of members, and these show enough of them. */
const MAX_MEMBERS = 48;
const MAX_LONE_LEAVES = 12;
const SHOWN_LENGTH = 40;

const agree = (parts: readonly Part[], valueOf: (part: Part) => string): boolean => {
  const first = valueOf(parts[0]);
  return parts.every((part) => valueOf(part) === first);
};

/** Running text, whose paragraphs, links and stress fall differently each time. It is one field. */
function isProse(members: readonly Part[], slots: readonly Slot[]): boolean {
  const isText = ({ members: [{ tag, classes, label }] }: Slot): boolean =>
    label === '' && (tag === TEXT || ((tag === 'p' || !BLOCK_TAGS.has(tag)) && classes.length === 0));
  const loose = slots.filter((slot) => isText(slot) && (slot.repeated || presence(slot) < members.length));
  const flows = loose.some(({ repeated, members: [{ tag }] }) => repeated && (tag === TEXT || tag === 'p'));
  const isLabelled = members.filter((member) => labelsIn(member).size > 0).length > members.length / 2;
  return !isLabelled && ((flows && slots.every(isText)) || (loose.length >= 4 && loose.length > 0.7 * slots.length));
}

class Inference {
  /** What pages share is their template's. What a list's records share may be data, as a date is that all have. */
  constructor(
    private readonly ofPages: boolean,
    private readonly trees: number,
    private readonly names: Names,
  ) {}

  generalise(slot: Slot, parents: number, before?: Slot, isRoot = false): Pattern {
    const members = spread(slot.members, MAX_MEMBERS);
    const [first] = members;
    const classes = first.classes.filter((name) => members.every((member) => member.classes.includes(name)));
    const place = {
      tag: first.tag,
      classes: classes.slice(0, 2),
      optional: presence(slot) < parents,
      repeated: slot.repeated,
    };
    if (!isRoot && this.#isFixed(slot)) return patternOf({ ...place, text: first.text.slice(0, SHOWN_LENGTH).trim() });
    // A section that only one page has shows nothing of what is fixed in it.
    const isWhole =
      this.ofPages && (/^h[12]$/.test(first.tag) || (members.length === 1 && first.leaves > MAX_LONE_LEAVES));
    const isDivided = !isWhole && members.some(({ leaves }) => leaves > 1);
    const slots = isRoot || isDivided ? slotsOf(members) : [];
    if (slots.length > 0 && (isRoot || !isProse(members, slots))) {
      const children = slots.map((child, at) => this.generalise(child, members.length, slots[at - 1]));
      return patternOf({ ...place, children });
    }
    const label = agree(members, (member) => member.label) ? first.label : '';
    const caption = before && this.#isCaption(before) ? before.members[0].text : '';
    return patternOf({
      ...place,
      label,
      names: this.names.of(members, label || caption, slot.members.length > this.trees / 2),
    });
  }

  /** The pattern with an optional slot for each part that it has no place for. Its fields keep their names. */
  extend(pattern: Pattern, members: readonly Part[]): Pattern {
    const slots = pattern.children;
    if (slots.length === 0 || members.length === 0) return pattern;
    const matched = slots.map((): Part[] => []);
    /** For each slot, and for the end: what each member has before it that is new. */
    const added = [...slots, undefined].map(() => members.map((): Part[] => []));
    members.forEach((member, holder) => {
      const children = member.children.filter(saysSomething);
      let next = 0;
      align(slots, children).forEach((partner, at) => {
        const place = partner >= 0 ? partner : repetitionOf(slots, children[at]);
        (place >= 0 ? matched[place] : added[next][holder]).push(children[at]);
        next = Math.max(next, partner + 1);
      });
    });
    const children = added.flatMap((news, at) => [
      ...slotsOf(news.map((parts, holder) => withChildren(members[holder], parts))).map((slot) =>
        this.generalise(slot, Infinity),
      ),
      ...(at < slots.length ? [this.extend(slots[at], matched[at])] : []),
    ]);
    return patternOf({ ...pattern, children });
  }

  /** A labelled value is a field even where all agree on it, as on a book's language. */
  #isFixed(slot: Slot): boolean {
    const { members, repeated } = slot;
    const count = presence(slot);
    if (!this.ofPages || count < 2 || members[0].label !== '') return false;
    if (!repeated)
      return (
        agree(members, textOf) && (members[0].length > 0 || agree(members, (part) => leavesOf(part)[0]?.image ?? ''))
      );
    return new Set(members.map(textOf)).size * count <= members.length;
  }

  /** Words that always stand before a value, such as "Posted by". */
  #isCaption({ members, repeated }: Slot): boolean {
    const [{ leaves, link, label, length, tag }] = members;
    const isPlain = leaves === 1 && !link && !label && length > 0 && length <= 30 && !repeated;
    return isPlain && (this.ofPages || tag === TEXT) && members.length > 1 && agree(members, ({ text }) => text);
  }
}

function infer(trees: readonly Part[], inference: Inference): Pattern {
  const root = { members: [...trees], holders: [...trees.keys()], repeated: false };
  return inference.generalise(root, trees.length, undefined, true);
}

/** The columns of a list, from some of its records. */
export const inferColumns = (records: readonly Part[]): Pattern =>
  infer(records, new Inference(false, records.length, new Names(titlesRecord)));

/** A pattern that grew past this is made of records that have little in common. */
const MAX_COLUMNS_SIZE = 300;

/** The columns, and those that some more records need. Nothing, if none can be added. */
export function extendColumns(columns: Pattern, records: readonly Part[]): Pattern | undefined {
  const names = new Names(
    titlesRecord,
    leavesIn(columns).flatMap(({ names }) => Object.values(names)),
  );
  const extended = new Inference(false, Infinity, names).extend(columns, records);
  return extended.size > columns.size && extended.size <= MAX_COLUMNS_SIZE ? extended : undefined;
}

/** A site's template, from the bodies of two or more of its pages. */
export const inferTemplate = (pages: readonly Part[], titles: readonly string[]): Pattern =>
  infer(pages, new Inference(true, pages.length, new Names(titlesPage(titles))));
