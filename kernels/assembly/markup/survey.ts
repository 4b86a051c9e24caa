/** Works out, once a page, what the features are read from. */
import { hashOf, slotOf } from '../text/hashing';
import { nameLexicon } from './attributes';
import { lastElement, segmentCount } from './outline';
import { text } from './prose';
import { Element, Group, GROUP_BYTES, groups, root, Segment, segmentAt } from './records';
import { LEVELS, Role, WORDS_KEPT } from './shared';
import { countSigns, ELLIPSIS, endingOf, scoreWords } from './wording';

/** A shorter segment adds nothing to a page's prose. */
const LEAST_PROSE: f32 = 40;

/** The weight of a segment as running text: none if it is short or mostly links. */
export function proseOf(segment: Segment): f32 {
  return max<f32>(0, segment.weight - 2 * segment.linkWeight - LEAST_PROSE);
}

/** The scores of an element's best and worst word, added. */
function nameScoreOf(element: Element): i32 {
  let least = 0;
  let most = 0;
  for (let list = element.words; list < element.words + 4 * WORDS_KEPT; list += 2 * WORDS_KEPT) {
    for (let word = list; word < list + 2 * WORDS_KEPT && load<u16>(word); word += 2) {
      const score = <i32>load<i8>(nameLexicon + load<u16>(word));
      least = min(least, score);
      most = max(most, score);
    }
  }
  return least + most;
}

/** Each of 16 bits as a byte of ones or zeros. */
function spread(bits: u32): v128 {
  const bytes = i8x16.swizzle(i32x4.splat(bits), i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1));
  const masks = i64x2.splat(0x8040201008040201);
  return i8x16.eq(v128.and(bytes, masks), masks);
}

function surveyElement(element: Element): void {
  const parent = element.parent;
  // A mark or a name on what holds most of the page, as `sidebar-left` on its body, says little of any part.
  const smallness: f32 = 1 - sqrt<f32>(<f32>element.unlinked / (<f32>root.unlinked + 1));
  const closeness = i8x16.splat(<i8>(smallness * (<f32>LEVELS - 2)) + 1);
  for (let half = 0; half < 32; half += 16) {
    const own = v128.and(spread(element.ownMarks >>> half), closeness);
    v128.store(element.closeness + half, i8x16.max_u(own, v128.load(parent.closeness + half)));
  }
  const score = nameScoreOf(element);
  element.nameScore = <i16>score;
  element.nearScore = score ? score + (parent.nearScore * 2) / 3 : parent.nearScore;
  element.leastScore = smallness < 0.1 ? parent.leastScore : min(parent.leastScore, score);
  element.mostScore = max(parent.mostScore, score);

  if (element.role < Role.Box) return;
  const outer = parent.block;
  const holdsMore = outer.firstSegment != element.firstSegment || outer.endSegment != element.endSegment;
  element.wider = holdsMore ? outer : outer.wider;
}

/** Whether a segment lies in an element with some mark, other than one that holds nearly all the page. */
export function isMarkedPart(segment: Segment, mark: i32): bool {
  return load<u8>(segment.inner.closeness + mark) > 4;
}

function join(segment: Segment, table: usize, slots: u32, hash: u32): Group {
  const key = hash | 1;
  const group = changetype<Group>(slotOf(table, slots, GROUP_BYTES, key));
  if (group.key == 0) group.first = segment;
  if (group.key == 0 || segment.index - group.last.index > 2) group.runs += 1;
  group.key = key;
  group.last = segment;
  group.count += 1;
  group.weight += segment.weight;
  group.linkWeight += segment.linkWeight;
  return group;
}

function isLongLink(segment: Segment): bool {
  return segment.linkWeight > max<f32>(20, segment.weight * 0.8);
}

export function survey(): void {
  for (let element = root; element != lastElement;) {
    element = element.next;
    if (element.to != element.from) surveyElement(element);
  }

  const slots = (<u32>2) << (32 - clz(segmentCount - 1));
  memory.fill(groups, 0, 2 * slots * GROUP_BYTES);
  let segment = segmentAt(0);
  segment.weightBefore = segment.linkWeightBefore = segment.proseBefore = 0;
  for (; segment != root.endSegment; segment = segment.next) {
    countSigns(segment);
    scoreWords(segment);
    const textHash = <u32>(hashOf(text + 2 * segment.from, 2 * min(segment.to - segment.from, 64)) >>> 32);
    segment.samePath = join(segment, groups, slots, segment.block.path * 0x9e3779b9);
    segment.samePath.afterLink += <f32>(
      (isLongLink(neighbour(segment.index - 1)) || isLongLink(neighbour(segment.index - 2)))
    );
    segment.samePath.trailing += <f32>(endingOf(segment) == ELLIPSIS);
    segment.sameText = join(segment, groups + slots * GROUP_BYTES, slots, textHash);
    segment.next.weightBefore = segment.weightBefore + segment.weight;
    segment.next.linkWeightBefore = segment.linkWeightBefore + segment.linkWeight;
    segment.next.proseBefore = segment.proseBefore + proseOf(segment);
  }
}

/** The segment some places away, or the last one that way. */
export function neighbour(index: i32): Segment {
  return segmentAt(min(max(index, 0), segmentCount - 1));
}

/** The smallest block that holds a segment and others. */
export function holderOf(segment: Segment): Element {
  const block = segment.block;
  return block.endSegment.index - block.firstSegment.index > 1 ? block : block.wider;
}

/**
 * Gives each segment the number of `steps` up from a landmark's holder to a block that holds them both, and the last
 * block `passed` on the way, which does not.
 */
export function relateTo(landmark: Segment): void {
  for (let direction = -1; direction <= 1; direction += 2) {
    let passed = landmark.block;
    let holder = holderOf(landmark);
    let steps = 0;
    for (let index = landmark.index; <u32>index < <u32>segmentCount; index += direction) {
      for (; index < holder.firstSegment.index || index >= holder.endSegment.index; steps++) {
        passed = holder;
        holder = holder.wider;
      }
      segmentAt(index).steps = steps;
      segmentAt(index).passed = passed;
    }
  }
}
