/** The kernel that reads HTML, kernels/assembly/markup.ts, once it has been told all that page/elements.ts lists. */
import { decodeHTML } from 'entities/decode';
import { MODIFIER } from '../kernels/assembly/markup/shared.js';
import { loadKernel, reserve } from '../kernels/load.js';
import {
  ATTRIBUTES,
  MARKS_OF_TAGS,
  MARKS_OF_WORDS,
  MODIFIERS,
  REPORTED,
  ROLES,
  TRAITS,
  USES,
  type Listing,
} from './elements.js';

// prettier-ignore
type Exported =
  | keyof typeof TRAITS | 'CLOSED' | 'VALUE' | 'COPIED' | 'heapBase' | 'elements' | 'segments' | 'segmentCount' | 'isPlain'
  | 'features' | 'firstFeatures' | 'allFeatures' | 'forests' | 'nameLexicon' | 'textLexicon';

type MarkupKernel = Record<Exported, { readonly value: number }> & {
  define(at: number, traits: number, role: number, use: number, marks: number): void;
  defineWord(at: number, length: number, marks: number): void;
  read(at: number, length: number, prose: number, verbatim: number, events: number, copies: number): number;
  judge(firstTrees: number, secondTrees: number): void;
  writeMainText(lines: number, marks: number): number;
  layoutLength(): number;
  placeInText(lines: number, length: number): number;
  headlineNumber(): number;
  nextMarked(element: number, mark: number): number;
};

const LONGEST_NAME = 64;

export const kernel = loadKernel<MarkupKernel>('markup', {
  expandReference: (at: number, length: number, to: number): number =>
    heap.write(decodeHTML(heap.toString('latin1', at, at + length)), to, 'utf16le') / 2,
});
/** Where a page is put. All that follows is scratch space. */
export const INPUT = kernel.heapBase.value;
/** The kernel's memory, as bytes and as 32-bit fields. Both are replaced when it grows. */
export let heap = Buffer.from(reserve(kernel, INPUT + LONGEST_NAME));
export let fields = new Int32Array(heap.buffer);

export function reserveUpTo(end: number): void {
  if (heap.length >= end) return;
  heap = Buffer.from(reserve(kernel, end));
  fields = new Int32Array(heap.buffer);
}

/** By their numbers. */
export const NAMES: readonly string[] = [
  ...new Set([
    '',
    ...REPORTED,
    ...ATTRIBUTES,
    ...Object.values(TRAITS).flat(),
    ...[...ROLES, ...USES].flatMap(([, names]) => names),
  ]),
];

/** For each name in a listing, the bits of all the keys that it stands under. */
function bitsByName<Key>(listing: Listing<Key>, bitsOf: (key: Key) => number): Map<string, number> {
  const bits = new Map<string, number>();
  for (const [key, names] of listing) for (const name of names) bits.set(name, (bits.get(name) ?? 0) | bitsOf(key));
  return bits;
}

const traits = bitsByName(Object.entries(TRAITS), (trait) => kernel[trait as keyof typeof TRAITS].value);
const roles = bitsByName(ROLES, (role) => role);
const uses = bitsByName(USES, (use) => use);
const marks = bitsByName(MARKS_OF_TAGS, (mark) => 1 << mark);
NAMES.forEach((name, number) => {
  heap.write(`${name}  `, INPUT);
  kernel.define(
    INPUT,
    (traits.get(name) ?? 0) | number,
    roles.get(name) ?? 0,
    uses.get(name) ?? 0,
    marks.get(name) ?? 0,
  );
});
for (const [mark, words] of MARKS_OF_WORDS)
  for (const word of words) kernel.defineWord(INPUT, heap.write(word, INPUT), 1 << mark);
for (const word of MODIFIERS) kernel.defineWord(INPUT, heap.write(word, INPUT), MODIFIER);
