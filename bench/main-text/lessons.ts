// Reads labelled pages through the kernel, so that training sees just what a crawl does.
import * as shared from '../../kernels/assembly/markup/shared.js';
import { judge } from '../../page/main-text/judge.js';
import { FIRST_SEGMENT, isWithin, ofElement, ofSegment, ROOT } from '../../page/main-text/outline.js';
import { heap, kernel } from '../../page/markup-kernel.js';
import { Markup } from '../../page/markup.js';
import type { Example } from './boost.js';
import { labelsOf, type Label } from './labels.js';
import type { Sample } from './sets.js';

const { ElementField, SegmentField, FEATURE_ROWS, LANES, WORDS_KEPT } = shared;
/** The names of elements further up than this say little of a segment. */
const NAMED_ANCESTORS = 3;

/** For each hash of a word: the weight of the segments that have it, and how much of that is main text. */
export type Votes = Map<number, { weight: number; main: number }>;

export interface Lesson {
  readonly page: Sample;
  readonly labels: readonly Label[];
  readonly names: Votes;
  readonly words: Votes;
}

const hashesAt = (at: number, count: number): number[] =>
  Array.from({ length: count }, (_, word) => heap.readUInt16LE(at + 2 * word)).filter(Boolean);

function namesAround(segment: number): number[] {
  const names: number[][] = [];
  let element = ofSegment(segment, SegmentField.Inner);
  for (; element !== ROOT && names.length < NAMED_ANCESTORS; element = ofElement(element, ElementField.Parent)) {
    const own = hashesAt(element + shared.ELEMENT_WORDS, 2 * WORDS_KEPT);
    if (own.length > 0) names.push(own);
  }
  return names.flat();
}

function vote(votes: Votes, hashes: number[], { target, weight }: Label): void {
  for (const hash of new Set(hashes)) {
    const sums = votes.get(hash) ?? { weight: 0, main: 0 };
    votes.set(hash, { weight: sums.weight + weight, main: sums.main + weight * target });
  }
}

/** Undefined for a plain page, which the forests do not judge. */
export function lessonOf(page: Sample): Lesson | undefined {
  const { text } = new Markup(page.html);
  judge();
  if (kernel.isPlain.value) return undefined;
  const segments = Array.from(
    { length: kernel.segmentCount.value },
    (_, at) => FIRST_SEGMENT + at * shared.SEGMENT_BYTES,
  );
  const labels = labelsOf(
    page,
    segments.map((segment) => ({
      text: text.slice(ofSegment(segment, SegmentField.From), ofSegment(segment, SegmentField.To)),
      path: ofElement(ofSegment(segment, SegmentField.Block), ElementField.Path),
      parent: ofElement(ofSegment(segment, SegmentField.Block), ElementField.Parent),
      inLink: isWithin(ofSegment(segment, SegmentField.Inner), shared.Mark.Link),
    })),
  );
  const [names, words]: Votes[] = [new Map(), new Map()];
  segments.forEach((segment, at) => {
    if (labels[at].weight === 0) return;
    vote(names, namesAround(segment), labels[at]);
    vote(words, hashesAt(segment + shared.SEGMENT_WORDS, WORDS_KEPT), labels[at]);
  });
  return { page, labels, names, words };
}

/** Light segments are many. They are thinned, and those that stay are given this weight. */
const LEAST_WEIGHT = 0.04;

/** A page's labelled segments, with their features under the weights in use. */
export function examplesOf({ page, labels }: Lesson, look: 'firstFeatures' | 'allFeatures'): Example[] {
  new Markup(page.html);
  judge();
  let due = LEAST_WEIGHT / 2;
  return labels.flatMap(({ target, weight }, at) => {
    if (weight < LEAST_WEIGHT && (due -= weight) > 0) return [];
    if (weight < LEAST_WEIGHT) due += LEAST_WEIGHT;
    const first = kernel.features.value + (at - (at % LANES)) * FEATURE_ROWS + (at % LANES);
    const features = new Uint8Array(kernel[look].value);
    for (let feature = 0; feature < features.length; feature++) features[feature] = heap[first + feature * LANES];
    return { target, weight: Math.max(weight, LEAST_WEIGHT), features };
  });
}
