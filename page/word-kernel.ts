/** The kernel that splits text into folded words and works on them, and the memory that its users share. */
import { loadKernel, reserve } from '../kernels/load.js';
import { simplify } from './chinese.js';
import { STOP_WORDS } from './stop-words.js';

type Exported = 'heapBase' | 'SEPARATOR' | 'IGNORED';

interface WordKernel extends Record<Exported, { readonly value: number }> {
  addStopWords(text: number, length: number): void;
  scan(
    text: number,
    length: number,
    spelling: number,
    hashes: number,
    places: number,
    split: boolean,
    drop: boolean,
    withSpans: boolean,
  ): number;
}

/** Accents, soft hyphens, joiners and variation selectors, none of which ends a word. */
const INVISIBLE = /[\u0300-\u036f]|[\ufe00-\ufe0f]|\u00ad|\u200c|\u200d|\u2060/g;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]|[\ud840-\ud8bf]/u;

/** Lower case, no accents, half width, simplified. */
function fold(unit: number): number {
  const character = String.fromCharCode(unit);
  const bare = character.normalize('NFKD').replace(INVISIBLE, '').toLowerCase();
  if (bare === '') return kernel.IGNORED.value;
  if (!WORD_CHARACTER.test(character)) return kernel.SEPARATOR.value;
  const folded = bare.length === 1 && WORD_CHARACTER.test(bare) ? bare : character.toLowerCase();
  return simplify(folded).charCodeAt(0);
}

/** A user of its other functions declares them, and takes it as `kernel as typeof kernel & Those`. */
export const kernel = loadKernel<WordKernel>('words', { fold });

/** Where a text is put for the kernel. All that follows is scratch space. */
export const TEXT = Math.ceil(kernel.heapBase.value / 16) * 16;

/** The kernel's memory. It is replaced when it grows. */
export let heap = Buffer.alloc(0);

export function heapOf(bytes: number): Buffer {
  if (heap.length < bytes) heap = Buffer.from(reserve(kernel, bytes));
  return heap;
}

/** Puts a text and a space at `TEXT` as UTF-16, with room to scan them, and gives their length. */
export function stage(text: string): number {
  const end = TEXT + heapOf(TEXT + 32 * (text.length + 32)).write(text, TEXT, 'utf16le');
  heap[end] = 0x20;
  heap[end + 1] = 0;
  return text.length + 1;
}

kernel.addStopWords(TEXT, stage(STOP_WORDS));
