/** From a repaired tree to its parts. */
import { Element, Text } from 'domhandler';
import { remembered } from '../../schemas/remembered.js';
import { BLOCK_TAGS, tags } from '../tags.js';
import { branch, Gap, isCell, leaf, NONE, type Part } from './part.js';

const UNSEEN = tags(
  'audio canvas datalist head iframe noframes noscript object script select style svg template textarea title video',
);
/** These only style their text. Pages open and close them anywhere, so they make no level of the outline. */
const STYLES = tags('b big em font i mark nobr small span strong sub sup tt u');
/** Without a class, these only place their content. */
const INDENTS = tags('blockquote center');
const ASIDES = tags('aside footer nav');
const ASIDE_NAME =
  /(^|[\s_-])(nav|navbar|navigation|menu|submenu|dropdown|footer|sidebar|breadcrumbs?|pagination)($|\s)/i;
const HIDDEN = /display\s*:\s*none/i;
/** What is hidden and longer than this is likely a tab, which the reader can open. */
const SHORT_HIDDEN = 200;
const COLON_AT_END = /[:：]\s*$/;
const UNEVEN_SPACE = /[^\S ]| {2}/;

const classesIn = (names: string): readonly string[] => names.match(/(?<!\S)[a-z_][a-z_-]*/gi) ?? NONE;

class Outliner {
  #gap: number = Gap.none;
  /** Text that is not yet a leaf, since more may join it. */
  #text = '';
  #style: readonly string[] = NONE;
  #link = '';
  #parts: Part[] = [];
  /** Words that were stressed within a sentence, as a search page stresses the query's. */
  readonly #highlights = new Set<string>();
  /** Most elements of a page share a few values of an attribute. */
  readonly #classesIn = remembered(classesIn);
  readonly #namesAside = remembered((names: string) => ASIDE_NAME.test(names));
  /** A tag's name may hold any sign, and a wrapper's notation cannot. */
  readonly #plain = remembered((tag: string) => tag.replace(/[^\w:-]/g, '_'));

  constructor(private readonly ignored?: ReadonlySet<Element>) {}

  partOf(element: Element): Part {
    const { name, attribs } = element;
    const outer = this.#parts;
    const link = this.#link;
    const children: Part[] = (this.#parts = []);
    if (name === 'a') this.#link = attribs.href?.trim() ?? '';
    this.#readChildren(element);
    this.#parts = outer;
    this.#link = link;
    const { class: names = '', id, itemprop } = attribs;
    const isAside = ASIDES.has(name) || isHidden(element) || this.#namesAside(names) || (!!id && ASIDE_NAME.test(id));
    return branch(this.#plain(name), this.#classesIn(itemprop ? `${itemprop} ${names}` : names), children, isAside);
  }

  #readChildren({ children }: Element): void {
    for (const node of children) {
      if (node instanceof Text) this.#text += node.data;
      else if (!(node instanceof Element) || UNSEEN.has(node.name) || this.ignored?.has(node)) continue;
      else if (this.#isHighlight(node)) this.#text += (node.children[0] as Text).data;
      else this.#read(node);
    }
    this.#endText();
  }

  #read(element: Element): void {
    const { name, attribs } = element;
    this.#endText();
    if (element.prev instanceof Element && !STYLES.has(name)) this.#widen(Gap.space);
    if (name === 'br') this.#widen(this.#gap >= Gap.line ? Gap.blank : Gap.line);
    else if (name === 'hr') this.#widen(Gap.rule);
    else if (name === 'img') this.#readImage(attribs);
    else if (INDENTS.has(name) && !attribs.class) {
      this.#widen(Gap.line);
      this.#readChildren(element);
      this.#widen(Gap.line);
    } else if (STYLES.has(name) && (name === 'font' || !(attribs.class || attribs.itemprop || isHidden(element)))) {
      const outer = this.#style;
      if (name === 'span' && element.prev instanceof Element) this.#widen(Gap.space);
      this.#style = [name];
      this.#readChildren(element);
      this.#style = outer;
    } else {
      const around = name === 'td' || name === 'th' ? Gap.space : BLOCK_TAGS.has(name) ? Gap.line : Gap.none;
      this.#widen(name === 'span' && element.prev instanceof Element ? Gap.space : around);
      const part = this.partOf(element);
      const isSeen = part.leaves > 0 && (part.length > SHORT_HIDDEN || !part.isAside || !isHidden(element));
      if (isSeen || (isCell(part) && part.leaves === 0)) this.#parts.push(part);
      else this.#widen(name === 'tr' ? Gap.rule : name === 'p' ? Gap.blank : part.gap);
      this.#widen(around);
    }
  }

  #readImage(attribs: Element['attribs']): void {
    const image = (attribs['data-src'] ?? attribs['data-original'] ?? attribs.src)?.trim();
    const isSpacer = Number(attribs.width) <= 2 || Number(attribs.height) <= 2;
    const alt = this.#link && attribs.alt?.replace(/\s+/g, ' ').trim();
    if (image && !isSpacer && !image.startsWith('data:'))
      this.#add(leaf('', this.#gap, { image, alt, link: this.#link }));
  }

  /** Stress within a sentence, which is no field of its own. */
  #isHighlight({ name, attribs, children, prev, next, parent }: Element): boolean {
    const inside = children[0];
    if (!STYLES.has(name) || children.length !== 1 || !(inside instanceof Text)) return false;
    if (name === 'span' && !/high|hilit|match|hit|key/i.test(attribs.class ?? '')) return false;
    const before = prev instanceof Text ? prev.data : '';
    const after = next instanceof Text ? next.data : '';
    if (COLON_AT_END.test(inside.data) || /^\s*[:：]/.test(after) || COLON_AT_END.test(before)) return false;
    const word = inside.data.toLowerCase();
    const follows = this.#text.length > before.length || /\p{L}/u.test(before);
    const leads = /\p{L}/u.test(after);
    if (follows && leads) this.#highlights.add(word);
    return this.#highlights.has(word) || word === '...' || ((follows || leads) && (parent as Element).name === 'a');
  }

  #endText(): void {
    if (this.#text === '') return;
    const raw = this.#text;
    const text = raw.trim();
    this.#text = '';
    if (text === '' || raw[0] !== text[0]) this.#widen(Gap.space);
    if (text === '') return;
    const even = UNEVEN_SPACE.test(text) ? text.replace(/\s+/g, ' ') : text;
    this.#add(leaf(even, this.#gap, { classes: this.#style, link: this.#link }));
    if (raw.at(-1) !== text.at(-1)) this.#widen(Gap.space);
  }

  #add(part: Part): void {
    this.#parts.push(part);
    this.#gap = Gap.none;
  }

  #widen(gap: number): void {
    this.#gap = Math.max(this.#gap, gap);
  }
}

const isHidden = ({ attribs }: Element): boolean =>
  attribs.hidden !== undefined || (attribs.style !== undefined && HIDDEN.test(attribs.style));

export const outlineOf = (element: Element, ignored?: ReadonlySet<Element>): Part =>
  new Outliner(ignored).partOf(element);
