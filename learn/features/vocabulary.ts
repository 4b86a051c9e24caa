import { isChinese, type Bag } from './terms.js';

/** The terms that a model knows. A term's position is its column in a page's vector. */
export interface Vocabulary {
  readonly terms: Uint32Array;
  readonly weights: Float32Array;
  /** The weight with which any other term counts towards the length of its field. */
  readonly unknownWeight: number;
}

/** The distinct terms of some pages in ascending order, and how many of the pages hold each. */
export interface DocumentFrequencies {
  readonly terms: Uint32Array;
  readonly frequencies: Uint32Array;
}

export function documentFrequencies(bags: readonly Bag[]): DocumentFrequencies {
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

const inverseFrequency = (holding: number, pages: number): number => 1 + Math.log((1 + pages) / (1 + holding));

/** The `size` commonest terms, weighted by their inverse document frequency among the pages of their language. */
export function buildVocabulary(bags: readonly Bag[], size: number): Vocabulary {
  const { terms, frequencies } = documentFrequencies(bags);
  const chinese = bags.filter((bag) => isChinese(bag.terms[0])).length;
  const least = bags.length < 20 ? 1 : 2;
  const kept = Uint32Array.from(terms.keys())
    .filter((term) => frequencies[term] >= least)
    .sort((a, b) => frequencies[b] - frequencies[a] || a - b)
    .slice(0, size);
  return {
    terms: kept.map((term) => terms[term]),
    weights: Float32Array.from(kept, (term) =>
      inverseFrequency(frequencies[term], isChinese(terms[term]) ? chinese : bags.length - chinese),
    ),
    unknownWeight: 0,
  };
}
