/** A page as lines of text, each run of which knows where in the tree it stood. Nothing here keeps the tree alive. */
import { isTag, isText, type Element, type ParentNode } from 'domhandler';
import { BLOCK_TAGS, tags } from '../tags.js';
import { plainOf, wordsOfName } from './fold.js';

export interface Place {
  readonly parent?: Place;
  readonly tag: string;
  /** The words of its class, id and the like, with a space around each. */
  readonly names: string;
  /** The tag and the first class: the same on all of a site's pages. */
  readonly step: string;
  /** For a table's cell, how many columns lie before it. */
  readonly column: number;
  /** 1 to 6 within a heading, and otherwise 0. */
  readonly level: number;
  readonly link: boolean;
  readonly bold: boolean;
  readonly struck: boolean;
  readonly hidden: boolean;
  /** Within a menu, a footer or a control. */
  readonly furniture: boolean;
}

export interface Run {
  readonly start: number;
  readonly end: number;
  readonly place: Place;
}

export interface Line {
  readonly text: string;
  readonly plain: string;
  readonly runs: readonly Run[];
  /** The innermost block around it. */
  readonly block: Place;
}

/** A part of a line. */
export interface Span {
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** The rest of a longer page is not read. */
const MAX_TEXT_LENGTH = 1_000_000;
/** A longer paragraph goes on in a line of its own. */
const MAX_LINE_LENGTH = 2000;

const UNSEEN = tags('head iframe noscript script select style svg template textarea title');
const FURNITURE = tags('button footer nav');
const BOLD = tags('b dt strong th');
const STRUCK = tags('del s strike');

function placeOf({ name: tag, attribs }: Element, parent: Place | undefined, column = 0): Place {
  const { class: classes = '', id = '', itemprop = '', style = '', role } = attribs;
  const named = `${classes} ${id} ${itemprop} ${attribs['data-testid'] ?? attribs['data-test'] ?? ''}`.slice(0, 300);
  const names = named.length > 3 ? ` ${wordsOfName(named).join(' ')} ` : '';
  return {
    parent,
    tag,
    names,
    step: `${tag}.${/[a-z][a-z_-]*/i.exec(classes || id)?.[0] ?? ''}`,
    column,
    level: /^h[1-6]$/.test(tag) ? Number(tag[1]) : (parent?.level ?? 0),
    link: parent?.link || (tag === 'a' && 'href' in attribs),
    bold: parent?.bold || BOLD.has(tag),
    struck:
      parent?.struck ||
      STRUCK.has(tag) ||
      style.includes('line-through') ||
      /strike|through|barred|crossed/.test(names),
    hidden: parent?.hidden || 'hidden' in attribs || /display: ?none/.test(style),
    furniture: parent?.furniture || FURNITURE.has(tag) || role === 'navigation',
  };
}

/** What keeps the texts of two elements apart where the page leaves that to its styles. Digits get a thin space. */
function gapBetween(before: string, after: string): string {
  const pair = before.slice(-1) + after[0];
  return /\d\d/.test(pair) ? '\u2009' : /[\p{Ll}\d)€£]\p{Lu}|\p{Ll}\d|\d\p{Ll}/u.test(pair) ? ' ' : '';
}

export function linesOf(root: ParentNode): Line[] {
  const lines: Line[] = [];
  let room = MAX_TEXT_LENGTH;
  let [text, runs, isSpaced] = ['', [] as Run[], false];

  function endLine(block: Place | undefined): void {
    if (runs.length > 0 && room > 0) lines.push({ text, plain: plainOf(text), runs, block: block! });
    room -= text.length;
    [text, runs, isSpaced] = ['', [], false];
  }

  function add(data: string, place: Place, block: Place): void {
    const spaced = data.replace(/[\u200b-\u200f\u00ad]/g, '').replace(/\s+/g, ' ');
    const words = spaced.trim();
    const parts =
      words.length > MAX_LINE_LENGTH ? words.match(/\S.{0,1500}(?:[.。!?](?!\d)|$)|\S.{0,1500}/g)! : [words];
    for (const part of words ? parts : []) {
      if (text.length + part.length > MAX_LINE_LENGTH) endLine(block);
      if (text) text += isSpaced || spaced[0] === ' ' ? ' ' : gapBetween(text, part);
      runs.push({ start: text.length, end: (text += part).length, place });
    }
    isSpaced = spaced.endsWith(' ') || (isSpaced && !words);
  }

  function walk({ children }: ParentNode, place: Place | undefined, block: Place | undefined): void {
    let column = 0;
    for (const node of children) {
      if (room <= 0) return;
      if (isText(node)) add(node.data, place!, block!);
      else if (!isTag(node) || UNSEEN.has(node.name)) continue;
      else if (node.name === 'br') endLine(block);
      else if (BLOCK_TAGS.has(node.name) || !block) {
        const inner = placeOf(node, place, column);
        column += Number(node.attribs.colspan) || 1;
        endLine(block);
        walk(node, inner, inner);
        endLine(inner);
      } else if (node.children.length > 0) walk(node, placeOf(node, place), block);
    }
  }

  walk(root, undefined, undefined);
  return lines;
}

export const runAt = ({ runs }: Line, offset: number): Run => runs.find(({ end }) => offset < end) ?? runs.at(-1)!;

/** A place and those around it, from the inside out. */
export function around(place: Place, most = Infinity): Place[] {
  const places: Place[] = [];
  for (let at: Place | undefined = place; at && places.length < most; at = at.parent) places.push(at);
  return places;
}

export const pathOf = (place: Place): string =>
  around(place, 4)
    .map(({ step }) => step)
    .join('<');
