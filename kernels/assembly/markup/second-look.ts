/** The features that say how the first forest judged a segment's surroundings. Any change here needs training again. */
import { amount, flag, level, offset, share, signed, startFeatures } from './forest';
import { headline } from './headline';
import { lastElement, segmentCount } from './outline';
import { Element, root, Segment, segmentAt } from './records';
import { Mark, Role, SCORE_UNIT } from './shared';
import { holderOf, neighbour, proseOf, relateTo } from './survey';

const SURE: f32 = 0.8;

let runFirst = segmentAt(0);
let runEnd = segmentAt(0);

/** By how much the main text in a stretch outweighs the rest. */
function gainOf(first: Segment, end: Segment): f32 {
  return 2 * (end.massBefore - first.massBefore) - (end.weightBefore - first.weightBefore);
}

function isSure(segment: Segment): bool {
  return segment.probability > SURE && proseOf(segment) > 0;
}

function weigh(): void {
  let segment = segmentAt(0);
  for (segment.massBefore = 0; segment != root.endSegment; segment = segment.next) {
    // Near enough to the logistic function.
    const half = <f32>segment.score / <f32>SCORE_UNIT / 2;
    segment.probability = 0.5 + (0.5 * half) / sqrt<f32>(1 + half * half);
    const mass = segment.probability * segment.weight;
    segment.next.massBefore = segment.massBefore + mass;
    segment.samePath.mass += mass;
  }
  let sure = root.endSegment;
  for (let index = segmentCount - 1; index >= 0; index--) {
    segmentAt(index).nextSure = sure;
    if (isSure(segmentAt(index))) sure = segmentAt(index);
  }
}

/** The stretch with the most gain, by Kadane's method. */
function findBestRun(): void {
  let first = (runFirst = runEnd = segmentAt(0));
  for (let end = first; end != root.endSegment;) {
    end = end.next;
    if (gainOf(first, end) <= 0) first = end;
    else if (gainOf(first, end) > gainOf(runFirst, runEnd)) {
      runFirst = first;
      runEnd = end;
    }
  }
}

function bestBlock(): Element {
  let best = root;
  for (let element = root; element != lastElement;) {
    element = element.next;
    if (element.role < Role.Box || element.firstSegment == element.endSegment) continue;
    if (gainOf(element.firstSegment, element.endSegment) >= gainOf(best.firstSegment, best.endSegment)) best = element;
  }
  return best;
}

function describeStretch(first: Segment, end: Segment): void {
  const mass = end.massBefore - first.massBefore;
  share(mass, end.weightBefore - first.weightBefore);
  share(mass, root.endSegment.massBefore);
}

function describePlace(index: i32, first: Segment, end: Segment): void {
  const distance = index < first.index ? index - first.index : max(0, index + 1 - end.index);
  offset(<f32>distance);
  flag(distance == 0);
}

/** Where the content seems to start. Teasers and notices further down may well outweigh it. */
function openingOf(top: Segment): Segment {
  if (top.nextSure != root.endSegment) return top.nextSure;
  return runFirst;
}

function describeFrom(opening: Segment, segment: Segment, bestGain: f32): void {
  const passed = segment.passed;
  level(segment.steps);
  amount(passed.endSegment.massBefore - passed.firstSegment.massBefore);
  flag(segment.samePath == opening.samePath);
  offset(segment.weightBefore - segment.massBefore - (opening.weightBefore - opening.massBefore));
  amount(max<f32>(0, bestGain - gainOf(opening, segment)));
}

export function lookAgain(firstFeature: i32): void {
  weigh();
  findBestRun();
  const best = bestBlock();
  const end = root.endSegment;
  const opening = openingOf(neighbour(headline));
  relateTo(opening);
  let bestGain: f32 = 0;
  let sure = end;
  let heading = segmentAt(0);
  for (let index = 0; index < segmentCount; index++) {
    const segment = segmentAt(index);
    startFeatures(index, firstFeature);
    for (let step = -2; step <= 2; step++) signed(neighbour(index + step).score, 6);
    signed(heading.score, 6);
    describeStretch(neighbour(index - 5), segment);
    describeStretch(segment.next, neighbour(index + 5).next);

    let holder = holderOf(segment);
    for (let step = 0; step < 3; step++, holder = holder.wider) describeStretch(holder.firstSegment, holder.endSegment);
    share(segment.samePath.mass, segment.samePath.weight);
    share(segment.samePath.mass, end.massBefore);

    describePlace(index, best.firstSegment, best.endSegment);
    describePlace(index, runFirst, runEnd);
    amount(sure == end ? Infinity : <f32>(index - sure.index));
    amount(segment.nextSure == end ? Infinity : <f32>(segment.nextSure.index - index));
    share(segment.massBefore, end.massBefore);
    share(end.massBefore - segment.next.massBefore, end.massBefore);
    offset(segment.massBefore - neighbour(headline).massBefore);
    amount(end.massBefore / 8);
    if (index >= opening.index) bestGain = max(bestGain, gainOf(opening, segment));
    describeFrom(opening, segment, bestGain);
    flag(sure != end && sure.samePath == segment.samePath);

    if (isSure(segment)) sure = segment;
    if (segment.inner.isWithin(Mark.Heading)) heading = segment;
  }
}
