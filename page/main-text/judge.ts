import { LEXICON_SLOTS, TREE_BYTES } from '../../kernels/assembly/markup/shared.js';
import { heap, kernel } from '../markup-kernel.js';
import { WEIGHTS } from './weights.js';

/** What bench/main-text/train.ts learns, in base64. A lexicon's entry is a 16-bit slot and a signed byte. */
export interface Weights {
  readonly nameLexicon: string;
  readonly textLexicon: string;
  readonly firstForest: string;
  readonly secondForest: string;
}

let [firstTrees, secondTrees] = [0, 0];

function fillLexicon(at: number, base64: string): void {
  const entries = Buffer.from(base64, 'base64');
  heap.fill(0, at, at + LEXICON_SLOTS);
  for (let entry = 0; entry < entries.length; entry += 3) heap[at + entries.readUInt16LE(entry)] = entries[entry + 2];
}

export function useWeights({ nameLexicon, textLexicon, firstForest, secondForest }: Weights): void {
  fillLexicon(kernel.nameLexicon.value, nameLexicon);
  fillLexicon(kernel.textLexicon.value, textLexicon);
  firstTrees = heap.write(firstForest, kernel.forests.value, 'base64') / TREE_BYTES;
  secondTrees = heap.write(secondForest, kernel.forests.value + firstTrees * TREE_BYTES, 'base64') / TREE_BYTES;
}

/** Scores the segments of the page last read, and finds its headline. */
export const judge = (): void => kernel.judge(firstTrees, secondTrees);

useWeights(WEIGHTS);
