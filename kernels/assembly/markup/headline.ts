/** Finds the segment that the page's `<title>` repeats. */
import { draftVerbatim, text, verbatimOut } from './prose';
import { Segment, segmentAt } from './records';
import { Mark } from './shared';

const FILTER_BITS: u32 = 8192;
const LONGEST_TITLE: u32 = 400;
const SHORTEST_HEADLINE: u32 = 4;
/** The trigrams of the title's letters and digits. */
const filter = memory.data(FILTER_BITS / 8, 16);
let hasTitle = false;

/** The number of the headline's segment, or -1. */
export let headline: i32 = -1;

export function headlineNumber(): i32 {
  return headline;
}

/** Punctuation is passed over, as a title and its heading often differ in their quotes and dashes. */
function isTelling(unit: u32): bool {
  return (unit | 0x20) - 0x61 < 26 || unit - 0x30 < 10 || unit - 0xc0 < 0x1f40 || unit - 0x3040 < 0xa7c0;
}

function bitOf(trigram: u64): u32 {
  return <u32>(((trigram << 16) * 0x9e3779b97f4a7c15) >>> 51);
}

export function forgetTitle(): void {
  hasTitle = false;
}

export function noteTitle(from: usize, to: usize): void {
  if (hasTitle || from == to || to - from > 4 * LONGEST_TITLE) return;
  hasTitle = true;
  memory.fill(filter, 0, FILTER_BITS / 8);
  const end = draftVerbatim(from, to);
  let trigram: u64 = 0;
  for (let at = verbatimOut; at < end; at += 2) {
    const unit = <u32>load<u16>(at);
    if (!isTelling(unit)) continue;
    const bit = bitOf((trigram = (trigram << 16) | (unit | 0x20)));
    store<u8>(filter + (bit >>> 3), load<u8>(filter + (bit >>> 3)) | (1 << ((<u8>bit) & 7)));
  }
}

function isInTitle(segment: Segment): bool {
  if (!hasTitle || segment.to - segment.from > LONGEST_TITLE) return false;
  let letters: u32 = 0;
  let misses: u32 = 0;
  let trigram: u64 = 0;
  for (let at = segment.from; at < segment.to; at++) {
    const unit = <u32>load<u16>(text + 2 * at);
    if (!isTelling(unit)) continue;
    const bit = bitOf((trigram = (trigram << 16) | (unit | 0x20)));
    if (++letters < 3 || load<u8>(filter + (bit >>> 3)) & (1 << ((<u8>bit) & 7))) continue;
    if (++misses > 2 + letters / 8) return false;
  }
  return letters >= SHORTEST_HEADLINE && misses * 6 < letters;
}

/** The site's name is in the title too, and a breadcrumb may repeat the headline: a long heading is preferred. */
function worthOf(segment: Segment): u32 {
  const marks = segment.inner.marks;
  const length = segment.to - segment.from;
  const isTop = (marks & (1 << Mark.TopHeading)) != 0;
  if (!isInTitle(segment)) return isTop ? 3 * min(length, 60) : 0;
  if (isTop) return 8 * length;
  if (marks & (1 << Mark.Heading)) return 6 * length;
  return (marks & (1 << Mark.Title) ? 4 : 3) * length;
}

export function findHeadline(count: i32): void {
  headline = -1;
  let best: u32 = 0;
  for (let index = 0; index < count; index++) {
    const worth = worthOf(segmentAt(index));
    if (worth > best) headline = index;
    best = max(best, worth);
  }
}
