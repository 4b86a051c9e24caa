// Turns a page's labels into a target and a weight for each of its segments.
import type { FullPage, Sample, SnippetPage } from './sets.js';

export interface Segment {
  readonly text: string;
  /** The same for segments that are marked up alike. */
  readonly path: number;
  readonly parent: number;
  readonly inLink: boolean;
}

/** `target` runs from 0, for boilerplate, to 1. A segment of weight 0 is not learned from. */
export interface Label {
  readonly target: number;
  readonly weight: number;
}

const SHINGLE = 8;
/** A snippet weighs 1. These are the weights of a page's whole text, and of the guesses around its snippets. */
const [FULL_PAGE, GUESSES] = [6, 1.5];

const squeezed = (text: string): string => text.replace(/\s+/g, '');
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const wordsIn = (text: string): number => 1 + text.length / 6 + (text.match(/\p{Script=Han}/gu)?.length ?? 0) / 2.3;
const shinglesOf = (text: string, step = 1): string[] =>
  Array.from({ length: Math.floor((text.length - SHINGLE) / step) + 1 }, (_, at) => text.substr(at * step, SHINGLE));

function labelFully({ content }: FullPage, segments: readonly Segment[]): Label[] {
  const truth = squeezed(content);
  const shingles = new Set(shinglesOf(truth));
  const texts = segments.map(({ text }) => squeezed(text));
  const copies = new Map<string, number>();
  for (const text of texts) copies.set(text, (copies.get(text) ?? 0) + 1);
  const lines = new Set(content.split('\n').map(squeezed));

  const isLong = (text: string): boolean => text.length >= 3 * SHINGLE;
  const targets = texts.map((text) => {
    // Where a page has a text more often than its main text has, the copies share the credit.
    const times = truth.split(text).length - 1;
    if (times > 0 || !isLong(text)) return Math.min(1, times / copies.get(text)!);
    const own = shinglesOf(text, 3);
    return Math.max(0, (own.filter((shingle) => shingles.has(shingle)).length / own.length - 0.4) / 0.6);
  });
  const isSure = (at: number): boolean => targets[at] > 0.5 && (isLong(texts[at]) || lines.has(texts[at]));
  const total = wordsIn(content);
  return segments.map(({ text }, at) => {
    // A short text is found in a long one by chance, unless it stands among others that are.
    const isPlaced = isLong(texts[at]) || (isSure(at - 1) && isSure(at + 1)) || lines.has(texts[at]);
    // By its words, as the measure counts, and in part alike, so that short lines are learned too.
    const weight = FULL_PAGE * (0.7 * Math.min(wordsIn(text) / total, 0.15) + 0.3 / segments.length);
    return { target: isPlaced ? targets[at] : 0, weight };
  });
}

function labelBySnippets(page: SnippetPage, segments: readonly Segment[]): Label[] {
  const texts = segments.map(({ text }) => squeezed(text));
  const holders = (snippet: string): number[] =>
    texts.flatMap((text, at) => (text.includes(squeezed(snippet)) ? at : []));
  const labels: Label[] = segments.map(() => ({ target: 0, weight: 0 }));
  const unwanted = page.without.map(holders);
  for (const places of unwanted)
    for (const at of places) labels[at] = { target: 0, weight: 1 / Math.sqrt(places.length) };
  // Of several segments that hold a wanted snippet, the main text is likely the longest that is no link.
  const worth = (at: number): number => texts[at].length / (segments[at].inLink ? 4 : 1);
  const wanted = page.with.flatMap((snippet) => holders(snippet).sort((a, b) => worth(b) - worth(a))[0] ?? []);
  for (const at of wanted) labels[at] = { target: 1, weight: 1 };
  if (wanted.length < 2) return labels;

  const [first, last] = [Math.min(...wanted), Math.max(...wanted)];
  const bad = unwanted.flat();
  const [before, after] = [Math.max(-1, ...bad.filter((at) => at < first)), Math.min(...bad.filter((at) => at > last))];
  const guesses = segments.map(({ path, parent }, at) => {
    if (labels[at].weight > 0) return undefined;
    const isLikeWanted = wanted.some((other) => segments[other].path === path);
    const isBesideWanted = wanted.some((other) => segments[other].parent === parent);
    if (at > first && at < last) return isLikeWanted || isBesideWanted ? 1 : undefined;
    // Past the nearest boilerplate on either side, what is unlike the main text is boilerplate too.
    return (at < before || at > after) && !isLikeWanted && !isBesideWanted ? 0 : undefined;
  });
  for (const target of [0, 1]) {
    const weights = guesses.map((guess, at) => (guess === target ? Math.sqrt(wordsIn(texts[at])) : 0));
    const total = sum(weights) + 10;
    weights.forEach((weight, at) => weight && (labels[at] = { target, weight: (GUESSES * weight) / total }));
  }
  return labels;
}

export const labelsOf = (page: Sample, segments: readonly Segment[]): Label[] =>
  page.set === 'trafilatura' ? labelBySnippets(page, segments) : labelFully(page, segments);
