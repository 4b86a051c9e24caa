/** Which of a page's links lead through the pages of a list. */
import { declaredNext, numberedNext, numberOf, stepFrom, type Anchor } from './anchors.js';
import { IDEAS, isPagedAddress, nextAnchors } from './next-link.js';
import { placeOf } from './submission.js';

const TURNS_PAGE = /^\P{L}*((next|prev|previous|first|last)( page)?|[上下前后後首末尾]一?[页頁])?\P{L}*$/iu;

const shapeOf = (url: string): string => url.replace(/\d+/g, '0');

/** A link, whatever it says, to the same list with its page's number one higher, or for more of it. */
function nextByAddress(anchors: readonly Anchor[], url: string): Anchor | undefined {
  return anchors.find((anchor) => {
    if (placeOf(anchor.url) !== placeOf(url) || !isPagedAddress(anchor.url)) return false;
    const step = stepFrom(url, anchor.url);
    return (
      step === 'one on' ||
      (step === 'second' && numberOf(anchor) === 2) ||
      (step !== 'back' && IDEAS.more.test(anchor.text.toLowerCase()))
    );
  });
}

/** The address of a list's next page, or nothing, and those of all its pages that the page links to. */
export function pagingOf(anchors: readonly Anchor[], url: string): { next: string; pages: Set<string> } {
  const guesses = [
    nextAnchors(anchors, url)[0],
    declaredNext(anchors),
    numberedNext(anchors, url),
    nextByAddress(anchors, url),
  ];
  const next = guesses.find((anchor) => anchor?.url && anchor.url !== url)?.url ?? '';
  // A result may be called "1984", or be a picture.
  const isOfList = (target: string): boolean => [url, next].some((own) => shapeOf(own) === shapeOf(target));
  const pages = anchors.filter(
    (anchor) => isOfList(anchor.url) && (numberOf(anchor) >= 0 || TURNS_PAGE.test(anchor.text)),
  );
  return { next, pages: new Set([next, ...pages.map((anchor) => anchor.url)]) };
}
