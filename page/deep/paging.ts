/** Which of a page's links lead through the pages of a list. */
import { isTag, isText, type AnyNode, type Document, type Element } from 'domhandler';
import { logOdds, type Weights } from '../../learn/logistic.js';
import { normalizeUrl } from '../../web/url.js';
import { addCues, shippedWeights, type Lexicon } from './cues.js';

export interface Anchor {
  readonly element: Element;
  /** Absolute, or empty for one that only a script can follow. */
  readonly url: string;
  readonly text: string;
  /** The text since the anchor before. */
  readonly before: string;
}

export const IDEAS = {
  next: /next|weiter|n.chste|suiv|siguiente|pr.xim|successiv|avanti|volgende|n.sta|dal..|nast.p|след|дале|впер|次|다음|下一?[页頁]|[后後]一?[页頁]/,
  previous: /prev|zur.ck|vorher|pr.c.d|anterior|vorige|poprzed|пред|назад|前|이전|上一?[页頁]/,
  end: /first|last|erste|letzte|premi|derni|.ltim|перв|послед|最[初后後]|[首末尾][页頁]/,
  more: /more|continue|older|更多/,
  paging: /pag(e|in|ing|er)|seite|[页頁]|ページ/,
  forward: /^[^<«‹←]*[>»›→▶►≫〉]\s*$|right|forward/,
  back: /^\s*[<«‹←◀◄≪〈]|left|back/,
  skip: /[>»›]\s*[>»›|]|double/,
  slides: /slid|carousel|galler|swiper|calendar|month|photo|image/,
} satisfies Lexicon;

const MAX_ANCHORS = 5000;
const TEXT_LENGTH = 100;
/** Under 0, since to miss the next page costs more than to ask for a wrong one. */
const LEAST_LOG_ODDS = -1;
const TURNS_PAGE =
  /^\W*(\d{1,3}|(next|prev|previous|first|last)( page)?|[上下前后後首末尾]一?[页頁])\W*$|^[<>«»‹›←→|\s]+$/i;
const PAGED_ADDRESS = /pag|seite|start|offset|[?&/]p=?\d/i;
const NUMBER = /^\W*(\d{1,5})\W*$/;

const attributesOf = ({ attribs }: Element): string =>
  ['rel', 'class', 'id', 'title', 'aria-label', 'alt'].map((name) => attribs[name] ?? '').join(' ');
const numberOf = (anchor: Anchor | undefined): number => Number(NUMBER.exec(anchor?.text ?? '')?.[1]);
const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Every `<a>`, and `<link rel=next>`, in order. `resolve` makes an address absolute. */
export function anchorsIn(tree: Document, resolve: (href: string) => string | undefined = normalizeUrl): Anchor[] {
  const anchors: Anchor[] = [];
  let text = '';
  const take = (): string => tidy([text, (text = '')][0]);
  (function walk(node: AnyNode): void {
    if (isText(node)) text = (text + node.data.replace(/\s+/g, ' ')).slice(-TEXT_LENGTH);
    if (!('children' in node) || (isTag(node) && /^(script|style)$/.test(node.name))) return;
    if (!isTag(node) || !(node.name === 'a' || (node.name === 'link' && node.attribs.rel === 'next'))) {
      text += ' ';
      return node.children.forEach(walk);
    }
    const before = take();
    node.children.forEach(walk);
    const href = [node.attribs.href, node.attribs['data-href']].find(
      (href) => href && !/^\s*(#|javascript:)/i.test(href),
    );
    anchors.push({ element: node, url: (href && resolve(href)) ?? '', text: take(), before });
  })(tree);
  return anchors.slice(0, MAX_ANCHORS);
}

/** The link to the page after this one, in a row of page numbers in which this one's is no link, or is marked. */
function numberedNext(anchors: readonly Anchor[], url: string): Anchor | undefined {
  return anchors.find((anchor, at) => {
    const [number, previous] = [numberOf(anchor), anchors[at - 1]];
    if (!anchor.url || !(number > 1)) return false;
    if (numberOf(previous) !== number - 1)
      return new RegExp(`(^|\\D)${number - 1}[^\\p{L}\\d]*$`, 'u').test(anchor.before);
    const marks = `${attributesOf(previous.element)} ${attributesOf(previous.element.parent as Element)}`;
    return (
      !previous.url ||
      previous.url === url ||
      'aria-current' in previous.element.attribs ||
      /current|active|selected|\b(cur|on)\b/i.test(marks)
    );
  });
}

/** How an address differs from the page's own in its numbers. */
function stepFrom(url: string, target: string): string {
  if (!target || target === url) return target ? 'same' : 'none';
  const [own, other] = [url, target].map((address) => address.split(/(\d+)/));
  if (own.length !== other.length || own.some((part, at) => at % 2 === 0 && part !== other[at]))
    return /\D2\D{0,6}$/.test(target) || /=2&/.test(target) ? 'second' : 'elsewhere';
  const steps = own.flatMap((part, at) => (part === other[at] ? [] : Number(other[at]) - Number(part)));
  return steps.length > 1 ? 'elsewhere' : steps[0] === 1 ? 'one on' : steps[0] > 0 ? 'on' : 'back';
}

function insideOf(element: Element): string {
  const images = (child: Element): string => (child.attribs.src ?? '').split('/').at(-1)!;
  return element.children
    .filter(isTag)
    .map((child) => `${attributesOf(child)} ${images(child)} ${insideOf(child)}`)
    .join(' ');
}

/** Each anchor's features, or nothing for one that shows no sign of leading onward. */
export function pagingFeatures(anchors: readonly Anchor[], url: string): (Set<string> | undefined)[] {
  const numbered = numberedNext(anchors, url)?.url;
  const declared = anchors.find(({ element }) => element.name === 'link')?.url;
  const isNumber = anchors.map((anchor) => numberOf(anchor) >= 0);
  return anchors.map(({ element, text, url: target }, at) => {
    const features = new Set([`step ${stepFrom(url, target)}`]);
    const parent = element.parent as Element;
    const words = text.split(' ').length;
    if (words <= 4) addCues(features, 'text', text, IDEAS);
    addCues(features, 'own', attributesOf(element), IDEAS);
    addCues(features, 'inside', insideOf(element), IDEAS);
    addCues(features, 'parent', attributesOf(parent), IDEAS);
    const around = [parent, parent.parent, parent.parent?.parent].map((node) =>
      node && isTag(node) ? attributesOf(node) : '',
    );
    const says = (idea: keyof typeof IDEAS): boolean =>
      ['text', 'own', 'inside'].some((place) => features.has(`${place}=${idea}`));
    const isPrevious = /prev/i.test(element.attribs.rel ?? '');
    const isOnward = (says('next') || says('forward')) && !says('end');
    const isPaged = PAGED_ADDRESS.test(target.slice(target.indexOf('/', 8)));
    const facts = {
      onward: isOnward,
      'onward, among numbers': isOnward && isNumber[at - 1],
      'onward, to a paged address': isOnward && isPaged,
      backward: (says('previous') || says('back')) && !isOnward,
      wordless: !/\p{L}/u.test(text),
      long: words > 4 || text.length > 30,
      'after number': isNumber[at - 1],
      'before number': isNumber[at + 1],
      'numbers behind': isNumber.slice(Math.max(0, at - 3), at).includes(true),
      'numbered next': target === numbered && !says('previous'),
      'past numbered next': numbered !== undefined && target !== numbered,
      'declared next': target !== '' && target === declared,
      'in pager': IDEAS.paging.test(around.join(' ').toLowerCase()),
      'paged address': isPaged,
    };
    const mayLead =
      isOnward || says('more') || features.has('parent=next') || facts['numbered next'] || facts['declared next'];
    if (!mayLead || isNumber[at] || element.name !== 'a' || isPrevious) return undefined;
    for (const [fact, holds] of Object.entries(facts)) if (holds) features.add(fact);
    return features;
  });
}

/** The anchors that say "next": the likeliest, and the other likely ones that go where it goes. */
export function nextAnchors(
  anchors: readonly Anchor[],
  url: string,
  weights: Weights = shippedWeights('paging'),
): Anchor[] {
  const scores = pagingFeatures(anchors, url).map((features) => (features ? logOdds(weights, features) : -Infinity));
  const likely = anchors
    .map((anchor, at) => ({ anchor, score: scores[at] }))
    .filter(({ score }) => score > LEAST_LOG_ODDS)
    .sort((a, b) => b.score - a.score);
  return likely.map(({ anchor }) => anchor).filter((anchor) => anchor.url === likely[0].anchor.url);
}

/** The address of a list's next page, or nothing, and those of all its pages that the page links to. */
export function pagingOf(anchors: readonly Anchor[], url: string): { next: string; pages: Set<string> } {
  const declared = anchors.find(({ element }) => element.name === 'link');
  const next = [nextAnchors(anchors, url)[0], declared, numberedNext(anchors, url)].find(
    (anchor) => anchor?.url && anchor.url !== url,
  );
  const turnsPage = ({ text }: Anchor): boolean => TURNS_PAGE.test(text);
  return {
    next: next?.url ?? '',
    pages: new Set([next ?? [], anchors.filter(turnsPage)].flat().map((anchor) => anchor.url)),
  };
}
