import { fieldOf } from './fields.js';
import { isChinese, type Bag } from './terms.js';

/** The terms that a model knows. A term's position is its column in a page's vector. */
export interface Vocabulary {
  readonly terms: Uint32Array;
  readonly weights: Float32Array;
  /** The weight with which any other term counts towards the length of its field. */
  readonly unknownWeight: number;
}

/** The distinct terms of some pages in ascending order, and how many of the pages hold each. */
interface DocumentFrequencies {
  readonly terms: Uint32Array;
  readonly frequencies: Uint32Array;
}

function documentFrequencies(bags: readonly Bag[]): DocumentFrequencies {
  const terms = new Uint32Array(bags.reduce((sum, bag) => sum + bag.terms.length, 0));
  let filled = 0;
  for (const bag of bags) {
    terms.set(bag.terms, filled);
    filled += bag.terms.length;
  }
  terms.sort();
  const frequencies = new Uint32Array(terms.length);
  let last = -1;
  for (let at = 0; at < terms.length; at++) {
    if (last < 0 || terms[at] !== terms[last]) terms[++last] = terms[at];
    frequencies[last]++;
  }
  return { terms: terms.slice(0, last + 1), frequencies: frequencies.slice(0, last + 1) };
}

export interface VocabularySettings {
  readonly size: number;
  /** How many of the commonest words the network reads. */
  readonly visible: number;
}

/** Below this many pages in a language, a term that only one of them holds is worth keeping. */
const FEW_PAGES = 50;

const isWord = (term: number): boolean => fieldOf(term) === 'words';

/** A word weighs its inverse document frequency. Other terms weigh the root of theirs: their common ones tell more. */
function weightOf(term: number, holding: number, pages: number): number {
  const inverseFrequency = 1 + Math.log((1 + pages) / (1 + holding));
  return isWord(term) ? inverseFrequency : Math.sqrt(inverseFrequency);
}

/** The terms that the largest shares of their language's pages hold. The `visible` ones, for the network, come first. */
export function buildVocabulary(
  bags: readonly Bag[],
  settings: VocabularySettings,
): { vocabulary: Vocabulary; visible: number } {
  const { terms, frequencies } = documentFrequencies(bags);
  const chinese = bags.filter((bag) => isChinese(bag.terms[0])).length;
  const pagesFor = (at: number): number => (isChinese(terms[at]) ? chinese : bags.length - chinese);
  const ranked = [...terms.keys()]
    .filter((at) => frequencies[at] > 1 || pagesFor(at) < FEW_PAGES)
    .sort((a, b) => frequencies[b] / pagesFor(b) - frequencies[a] / pagesFor(a))
    .slice(0, settings.size);
  const visible = new Set(ranked.filter((at) => isWord(terms[at])).slice(0, settings.visible));
  const columns = [...visible, ...ranked.filter((at) => !visible.has(at))];
  return {
    vocabulary: {
      terms: Uint32Array.from(columns, (at) => terms[at]),
      weights: Float32Array.from(columns, (at) => weightOf(terms[at], frequencies[at], pagesFor(at))),
      unknownWeight: 0,
    },
    visible: visible.size,
  };
}
