/** The model that picks out a list's "next" link. */
import { isTag, type Element } from 'domhandler';
import { logOdds, type Weights } from '../../learn/logistic.js';
import { attributesOf, declaredNext, numberedNext, numberOf, stepFrom, type Anchor } from './anchors.js';
import { addCues, shippedWeights, type Lexicon } from './cues.js';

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

/** Under 0, since to miss the next page costs more than to ask for a wrong one. */
const LEAST_LOG_ODDS = -1;

export const isPagedAddress = (url: string): boolean =>
  /pag|seite|start|offset|[?&/]p=?\d/i.test(url.slice(url.indexOf('/', 8)));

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
  const declared = declaredNext(anchors)?.url;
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
    const isPaged = isPagedAddress(target);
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
