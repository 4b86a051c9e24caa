/** The features of a segment that need no judgement of the others. Any change here needs the forests trained again. */
import { amount, flag, level, levels, offset, share, signed, startFeatures } from './forest';
import { headline } from './headline';
import { segmentCount } from './outline';
import { Element, root, Segment, segmentAt } from './records';
import { Mark, MARKS } from './shared';
import { holderOf, isMarkedPart, neighbour, proseOf, relateTo } from './survey';
import { endingOf } from './wording';

function describeText(segment: Segment): void {
  amount(segment.weight);
  share(segment.linkWeight, segment.weight);
  amount(<f32>segment.links);
  amount(segment.stops);
  share(4 * segment.digits, segment.weight);
  share(2 * segment.capitals, segment.weight);
  level(endingOf(segment));
  signed(segment.wordScore, 3);
  amount(segment.sameText.count);
  flag(segment.sameText.first == segment);
}

function describeElement(segment: Segment): void {
  const inner = segment.inner;
  levels(inner.closeness, MARKS);
  level(segment.block.role);
  signed(inner.nearScore, 3);
  signed(inner.leastScore, 2);
  signed(inner.mostScore, 2);
  signed(segment.block.nameScore, 2);

  const kin = segment.samePath;
  amount(kin.count);
  amount(kin.runs);
  share(kin.afterLink, kin.count + 1);
  share(kin.trailing, kin.count + 1);
  amount(kin.weight / kin.count);
  share(kin.linkWeight, kin.weight);
  share(kin.weight - kin.linkWeight, root.endSegment.weightBefore - root.endSegment.linkWeightBefore);
}

function describeStretch(first: Segment, end: Segment): void {
  const weight = end.weightBefore - first.weightBefore;
  const prose = end.proseBefore - first.proseBefore;
  share(end.linkWeightBefore - first.linkWeightBefore, weight);
  share(prose, weight);
  share(prose, root.endSegment.proseBefore);
}

function describeHolder(holder: Element): void {
  amount(<f32>(holder.endSegment.index - holder.firstSegment.index));
  describeStretch(holder.firstSegment, holder.endSegment);
}

function describeNeighbour(segment: Segment): void {
  amount(segment.weight);
  share(segment.linkWeight, segment.weight);
}

function describeGap(after: Segment): void {
  level(after.opened);
  level(after.closed);
  level(after.pictures);
}

function proseMarked(mark: i32): f32 {
  let prose: f32 = 0;
  for (let segment = segmentAt(0); segment != root.endSegment; segment = segment.next)
    if (isMarkedPart(segment, mark)) prose += proseOf(segment);
  return prose;
}

export function lookAtEach(): void {
  const end = root.endSegment;
  const inPosts = proseMarked(Mark.Post);
  const inComments = proseMarked(Mark.Comment);
  const inArticles = proseMarked(Mark.Article);
  const top = neighbour(headline);
  relateTo(top);
  let heading = segmentAt(0);
  let teasers: f32 = 0;
  for (let index = 0; index < segmentCount; index++) {
    const segment = segmentAt(index);
    if (segment.inner.isWithin(Mark.Heading)) heading = segment;
    if (heading == segment && index > top.index && segment.linkWeight * 2 > segment.weight) teasers += 1;
    startFeatures(index, 0);
    describeText(segment);
    describeElement(segment);

    const holder = holderOf(segment);
    describeHolder(holder);
    describeHolder(holder.wider);
    describeHolder(holder.wider.wider);
    describeStretch(neighbour(index - 4), neighbour(index + 4).next);
    describeNeighbour(neighbour(index - 1));
    describeNeighbour(neighbour(index + 1));
    describeGap(segment);
    describeGap(segment.next);

    share(segment.proseBefore, end.proseBefore);
    share(<f32>index, <f32>segmentCount);
    offset(<f32>(index - top.index));
    offset(segment.proseBefore - top.proseBefore);
    offset(segment.linkWeightBefore - top.linkWeightBefore);
    level(segment.steps);
    amount(segment.passed.endSegment.proseBefore - segment.passed.firstSegment.proseBefore);
    amount(teasers);
    signed(heading.wordScore, 3);
    share(heading.linkWeight, heading.weight);

    flag(headline >= 0);
    amount(end.proseBefore / 8);
    share(inPosts, end.proseBefore);
    share(inComments, end.proseBefore);
    share(inArticles, end.proseBefore);
  }
}
