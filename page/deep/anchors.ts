/** A page's links with their markup, and what their numbers say of their order. */
import { isTag, isText, type AnyNode, type Document, type Element } from 'domhandler';
import { isAddress, tidy } from '../values.js';

export interface Anchor {
  readonly element: Element;
  /** Absolute, or empty for one that only a script can follow. */
  readonly url: string;
  readonly text: string;
  /** The text since the anchor before. */
  readonly before: string;
}

const MAX_ANCHORS = 5000;
const TEXT_LENGTH = 100;
const NUMBER = /^[^\p{L}\d]*第?\s*(\d{1,5})\s*[页頁]?[^\p{L}\d]*$/u;

export const attributesOf = ({ attribs }: Element): string =>
  ['rel', 'class', 'id', 'title', 'aria-label', 'alt'].map((name) => attribs[name] ?? '').join(' ');
export const numberOf = (anchor: Anchor | undefined): number => Number(NUMBER.exec(anchor?.text ?? '')?.[1]);

/** Every `<a>`, and `<link rel=next>`, in order. `resolve` makes an address absolute. */
export function anchorsIn(tree: Document, resolve: (href: string) => string | undefined): Anchor[] {
  const anchors: Anchor[] = [];
  let text = '';

  function takeText(): string {
    const taken = tidy(text);
    text = '';
    return taken;
  }

  function walk(node: AnyNode): void {
    if (isText(node)) text = (text + node.data.replace(/\s+/g, ' ')).slice(-TEXT_LENGTH);
    if (!isTag(node) || node.name === 'script' || node.name === 'style') return;
    const { name, attribs, children } = node;
    if (name === 'a' || (name === 'link' && attribs.rel === 'next')) {
      const before = takeText();
      children.forEach(walk);
      const href = [attribs.href, attribs['data-href']].find(isAddress);
      anchors.push({ element: node, url: (href && resolve(href)) ?? '', text: takeText(), before });
    } else {
      text += ' ';
      children.forEach(walk);
    }
  }

  tree.children.forEach(walk);
  return anchors.slice(0, MAX_ANCHORS);
}

export const declaredNext = (anchors: readonly Anchor[]): Anchor | undefined =>
  anchors.find(({ element }) => element.name === 'link');

/** The link to the page after this one, in a row of page numbers in which this one's is no link, or is marked. */
export function numberedNext(anchors: readonly Anchor[], url: string): Anchor | undefined {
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
export function stepFrom(url: string, target: string): string {
  if (!target || target === url) return target ? 'same' : 'none';
  const [own, other] = [url, target].map((address) => address.split(/(\d+)/));
  if (own.length !== other.length || own.some((part, at) => at % 2 === 0 && part !== other[at]))
    return /\D2\D{0,6}$/.test(target) || /=2&/.test(target) ? 'second' : 'elsewhere';
  const steps = own.flatMap((part, at) => (part === other[at] ? [] : Number(other[at]) - Number(part)));
  return steps.length > 1 ? 'elsewhere' : steps[0] === 1 ? 'one on' : steps[0] > 0 ? 'on' : 'back';
}
