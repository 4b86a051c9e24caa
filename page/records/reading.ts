/** Reads a record, or a page, by a pattern. */
import { labelled } from './labels.js';
import { affinity, align } from './matching.js';
import { leavesOf, textOf, type Part } from './part.js';
import type { Facet, Pattern } from './pattern.js';
import { saysSomething } from './slots.js';

export interface Value {
  readonly name: string;
  readonly facet: Facet;
  readonly text: string;
  readonly label: string;
}

const isInPlace = (pattern: Pattern, part: Part): boolean =>
  !pattern.optional &&
  !pattern.repeated &&
  pattern.tag === part.tag &&
  pattern.label === part.label &&
  pattern.text === '';

/** What a pattern found in a tree, and how well it fitted. */
export class Reading {
  readonly values: Value[] = [];
  /** How much of the tree's text has no place in the pattern. */
  unplaced = 0;
  /** Of the fields, and of the fixed parts, that the pattern requires: how many there are, and how many were found. */
  readonly #fields = { required: 0, found: 0 };
  readonly #fixed = { required: 0, found: 0 };

  constructor(pattern: Pattern, part: Part) {
    this.#read(pattern, part, true);
  }

  /** From 0 to 1. */
  get fit(): number {
    const [fields, fixed] = [this.#fields, this.#fixed].map(({ required, found }) =>
      required > 0 ? found / required : 1,
    );
    // What the first few pages had in common is the likelier to have been chance.
    return Math.min(fields, fixed + 0.25);
  }

  /** A required field is gone while other text has no place, or there is more of such text than of the values. */
  get isStrained(): boolean {
    const placed = this.values.reduce((sum, { facet, text }) => sum + (facet === 'text' ? text.length : 0), 0);
    return this.unplaced > (this.#fields.found < this.#fields.required ? 0 : placed);
  }

  #read(pattern: Pattern, part: Part, isRequired: boolean): void {
    if (pattern.children.length === 0) return this.#take(pattern, part, isRequired);
    const [slots, children] = [pattern.children, part.children.filter(saysSomething)];
    const areInPlace = slots.length === children.length && slots.every((slot, at) => isInPlace(slot, children[at]));
    const partners = areInPlace ? [...slots.keys()] : align(slots, children);
    const isAmongLabels = !areInPlace && slots.some(({ label }) => label);
    const filled = slots.map(() => false);
    children.forEach((child, at) => {
      const place = partners[at] >= 0 ? partners[at] : repetitionOf(slots, child);
      // Among labelled values, one with a label that is too rare for the pattern to know still names itself.
      const rare = isAmongLabels && (place < 0 || (slots[place].optional && !slots[place].label)) && labelled(child);
      if (place < 0 || (rare && rare.label)) return this.#takeLabelled(rare || child);
      this.#read(slots[place], child, isRequired && !slots[place].optional && !filled[place]);
      filled[place] = true;
    });
    if (isRequired) slots.forEach((slot, at) => filled[at] || this.#miss(slot));
  }

  #take({ text, label, names }: Pattern, part: Part, isRequired: boolean): void {
    const isFound = text ? part.text.startsWith(text) : label === part.label;
    const tally = text ? this.#fixed : this.#fields;
    if (isRequired) tally.required++;
    if (isRequired && isFound) tally.found++;
    if (text && isFound) return;
    if (text || label !== part.label) return this.#takeLabelled(part);
    if (names.text && part.length > 0) this.values.push({ name: names.text, facet: 'text', text: textOf(part), label });
    if (names.link && part.link) this.values.push({ name: names.link, facet: 'link', text: part.link, label });
    if (names.image && part.image) this.values.push({ name: names.image, facet: 'image', text: part.image, label });
  }

  /** A labelled value names itself, so it needs no place. */
  #takeLabelled(part: Part): void {
    for (const { label, text, length } of leavesOf(part)) {
      this.unplaced += length;
      if (label && text) this.values.push({ name: label, facet: 'text', text, label });
    }
  }

  #miss(pattern: Pattern): void {
    if (pattern.optional) return;
    if (pattern.children.length === 0) (pattern.text ? this.#fixed : this.#fields).required++;
    for (const child of pattern.children) this.#miss(child);
  }
}

/** The repeated slot that a part is most like, or -1. */
export function repetitionOf(slots: readonly Pattern[], part: Part): number {
  const scores = slots.map((slot) => (slot.repeated ? affinity(slot, part) : 0));
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > 0 ? scores.indexOf(best) : -1;
}
