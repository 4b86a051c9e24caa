/** Scores each segment of the page last read: positive for main text. */
import { lookAtEach } from './first-look';
import { featureNumber, runTrees } from './forest';
import { findHeadline, headline } from './headline';
import { lastElement, segmentCount } from './outline';
import { root, Segment, segmentAt } from './records';
import { lookAgain } from './second-look';
import { Mark, MARKS, Role, SCORE_UNIT } from './shared';
import { isMarkedPart, proseOf, survey } from './survey';
import { claimsCopyright, weighSegment } from './wording';

/** The marks up to `Content` are of the parts that a site's template puts around its pages. */
const TEMPLATE_MARKS: u32 = (1 << Mark.Content) - 1;
const FRAME_MARKS: u32 = (TEMPLATE_MARKS & ~(1 << Mark.Comment)) | (1 << Mark.Hidden) | (1 << Mark.Control);
const LEAST_CONTENT: f32 = 40;
const LEAST_PAGE_PROSE: f32 = 60;
const MOST_PLAIN_NAMES = 12;
const LONGEST_MENU_ENTRY: f32 = 25;

/** How many features the first forest sees, and how many the second. */
export let firstFeatures: i32 = 0;
export let allFeatures: i32 = 0;
/** The page shows no sign of a template. The forests have learned from none such, and nearly all of one is content. */
export let isPlain = false;

function hasTemplate(): bool {
  let named = 0;
  for (let element = root; element != lastElement;) {
    element = element.next;
    if (element.role < Role.Box || element.to == element.from) continue;
    named += <i32>(load<u16>(element.words) != 0);
    // Old pages use <menu> for any list.
    const isBareList = element.role == Role.List && !load<u16>(element.words) && !load<u16>(element.words, 16);
    if ((element.ownMarks & TEMPLATE_MARKS && !isBareList) || named > MOST_PLAIN_NAMES) return true;
  }
  return false;
}

function isMenu(segment: Segment, leastLinks: u32): bool {
  const isLinks = segment.links >= leastLinks && segment.linkWeight > 0.6 * segment.weight;
  const isHeading = segment.inner.isWithin(Mark.Heading);
  return isLinks && !isHeading && segment.linkWeight <= LONGEST_MENU_ENTRY * <f32>segment.links;
}

/** Around its prose, a plain page loses its bars of links, the links above its first heading, and its copyright line. */
function judgePlain(): void {
  let firstProse = -1;
  let lastProse = -1;
  for (let index = 0; index < segmentCount; index++) {
    if (proseOf(segmentAt(index)) == 0) continue;
    if (firstProse < 0) firstProse = index;
    lastProse = index;
  }
  let hasBegun = false;
  for (let index = 0; index < segmentCount; index++) {
    const segment = segmentAt(index);
    const marks = segment.inner.marks;
    if (index == firstProse || marks & (1 << Mark.Heading)) hasBegun = true;
    const isOutside = firstProse >= 0 && (index < firstProse || index > lastProse);
    const isNotice = firstProse >= 0 && index > firstProse && index >= segmentCount - 3 && claimsCopyright(segment);
    const isDropped =
      (marks & (1 << Mark.Control)) != 0 || isNotice || (isOutside && isMenu(segment, hasBegun ? 3 : 1));
    segment.score = isDropped ? -SCORE_UNIT : SCORE_UNIT;
  }
}

function isFramed(segment: Segment): bool {
  return segment.inner.isWithin(Mark.Frame);
}

/** Unless the page's top heading is there too, which shows that the tag was left open. */
function dropFrame(): void {
  const top = segmentAt(max(0, headline));
  if (isFramed(top) && top.inner.isWithin(Mark.TopHeading)) return;
  for (let index = 0; index < segmentCount; index++)
    if (isFramed(segmentAt(index))) segmentAt(index).score = -SCORE_UNIT;
}

function hasContent(): bool {
  let kept: f32 = 0;
  for (let index = 0; index < segmentCount; index++)
    if (segmentAt(index).score > 0 && index != headline) kept += segmentAt(index).weight;
  return kept >= LEAST_CONTENT;
}

/** A page of links, or of a few short lines, has no prose to find. Its content is what is not marked as the template's. */
function keepUnmarked(): void {
  for (let index = 0; index < segmentCount; index++) {
    const segment = segmentAt(index);
    let isMarked = isFramed(segment);
    for (let mark = 0; mark < MARKS; mark++)
      if (FRAME_MARKS & (1 << mark) && isMarkedPart(segment, mark)) isMarked = true;
    if (!isMarked) segment.score = SCORE_UNIT;
  }
}

export function judge(firstTrees: i32, secondTrees: i32): void {
  for (let index = 0; index < segmentCount; index++) weighSegment(segmentAt(index));
  findHeadline(segmentCount);
  isPlain = segmentCount == 0 || !hasTemplate();
  if (isPlain) return judgePlain();
  survey();
  lookAtEach();
  firstFeatures = featureNumber();
  runTrees(segmentCount, 0, firstTrees);
  lookAgain(firstFeatures);
  allFeatures = featureNumber();
  runTrees(segmentCount, firstTrees, secondTrees);
  dropFrame();
  if (!hasContent() || root.endSegment.proseBefore < LEAST_PAGE_PROSE) keepUnmarked();
}
