/**
 * A page's repaired tree, of cheerio's nodes. It is built on the tokenizer under cheerio, since neither of cheerio's
 * parsers will do: one takes all the time that extraction may, and the other nests each unclosed cell in the last.
 */
import { Document, Element, Text, type ChildNode, type ParentNode } from 'domhandler';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { BLOCK_TAGS, tags, VOID_TAGS } from './tags.js';

/** No element lies deeper, so a walk over the tree may recurse. Deeper ones give way to their content. */
export const MAX_DEPTH = 200;

const HEAD = tags('base link meta script style title');
const SECTIONS = tags('tbody tfoot thead');
const CELLS = tags('caption td th');
const TABLE_FRAME = tags('table tbody tfoot thead tr');
const TABLE_PARTS = new Set([...TABLE_FRAME, ...CELLS]);
const HEADINGS = tags('h1 h2 h3 h4 h5 h6');
const TERMS = tags('dd dt');
const OPTIONS = tags('option optgroup');
/** Blocks that do not keep a list item from ending the one before. */
const LOOSE = tags('address div p');

type Test = (name: string) => boolean;
const isTable: Test = (name) => name === 'table';
const isCell: Test = (name) => CELLS.has(name) || name === 'table';
const isFirm: Test = (name) => BLOCK_TAGS.has(name) && !LOOSE.has(name);

function append<Node extends ChildNode>(parent: ParentNode, node: Node): Node {
  node.parent = parent;
  node.prev = parent.children.at(-1) ?? null;
  if (node.prev) node.prev.next = node;
  parent.children.push(node);
  return node;
}

/** Supplies the tags that a page leaves out, and passes over stray ones, as a browser does. */
class Repair {
  readonly document = new Document([]);
  readonly #html = append(this.document, new Element('html', {}));
  readonly #head = append(this.#html, new Element('head', {}));
  readonly #body = append(this.#html, new Element('body', {}));
  readonly #open = [this.#body];
  /** For each open element, how deep it lies. One that was ended inside a block stays a level of the tree. */
  readonly #depths = [2];

  get #current(): Element {
    return this.#open[this.#open.length - 1];
  }

  text(data: string): void {
    const last = this.#current.children.at(-1);
    if (last instanceof Text) last.data += data;
    else if (this.#current !== this.#body || last || data.trim()) append(this.#current, new Text(data));
  }

  start(name: string, attribs: Record<string, string>, selfClosing = false): void {
    if (name === 'html' || name === 'body') {
      const { attribs: earlier } = name === 'html' ? this.#html : this.#body;
      for (const key in attribs) earlier[key] ??= attribs[key];
    } else if (name !== 'head' && this.#makeRoomFor(name)) {
      const parent = HEAD.has(name) && this.#body.children.length === 0 ? this.#head : this.#current;
      const depth = this.#depths[this.#open.length - 1] + 1;
      const isEmpty =
        VOID_TAGS.has(name) ||
        (name === 'form' && TABLE_FRAME.has(parent.name)) ||
        (selfClosing && [name, ...this.#open.map((open) => open.name)].some((tag) => tag === 'svg' || tag === 'math'));
      const element = append(parent, new Element(name, attribs));
      // The last level is kept for scripts and styles, whose content must not become text.
      if (!isEmpty && depth < MAX_DEPTH + Number(HEAD.has(name))) this.#depths[this.#open.push(element) - 1] = depth;
    }
  }

  end(name: string): void {
    const isNamed: Test = HEADINGS.has(name) ? (open) => HEADINGS.has(open) : (open) => open === name;
    if (name === 'br') this.start(name, {});
    else if (TABLE_PARTS.has(name)) this.#close(isNamed, isTable);
    else if (name === 'li') this.#close(isNamed, (open) => isCell(open) || open === 'ul' || open === 'ol');
    else if (!BLOCK_TAGS.has(name)) this.#endInline(name);
    else if (!this.#close(isNamed, isCell) && name === 'p') append(this.#current, new Element(name, {}));
  }

  /** Ends what an element cannot lie in, and starts what it must. A part of a table outside any has no place. */
  #makeRoomFor(name: string): boolean {
    if (name !== 'table' && TABLE_PARTS.has(name)) {
      const isRow = name === 'tr';
      const isDatum = name === 'td' || name === 'th';
      const holder = this.#find(
        (open) => isTable(open) || ((isRow || isDatum) && SECTIONS.has(open)) || (isDatum && open === 'tr'),
      );
      if (holder < 0) return false;
      this.#open.length = holder + 1;
      if (isDatum && this.#current.name !== 'tr') this.start('tr', {});
      if (isRow && this.#current.name === 'table') this.start('tbody', {});
    } else if (BLOCK_TAGS.has(name)) {
      if (name === 'li') this.#close((open) => open === name, isFirm);
      if (TERMS.has(name)) this.#close((open) => TERMS.has(open), isFirm);
      if (name === 'table') this.#close(isTable, isCell);
      this.#close((open) => open === 'p', isCell);
      if (HEADINGS.has(name) && HEADINGS.has(this.#current.name)) this.#open.pop();
    } else if (name === 'a' || name === 'button' || name === 'nobr') this.#endInline(name);
    else if (OPTIONS.has(name) && this.#current.name === 'option') this.#open.pop();
    return true;
  }

  /** The blocks that were started inside an inline element outlive it. */
  #endInline(name: string): void {
    const at = this.#find((open) => open === name, isCell);
    if (at < 0) return;
    if (this.#find((open) => BLOCK_TAGS.has(open)) < at) this.#open.length = at;
    else for (const stack of [this.#open, this.#depths]) stack.splice(at, 1);
  }

  #close(wanted: Test, barrier: Test): boolean {
    const at = this.#find(wanted, barrier);
    if (at > 0) this.#open.length = at;
    return at > 0;
  }

  /** The place of the innermost open element that is wanted, if no barrier lies within it. */
  #find(wanted: Test, barrier?: Test): number {
    for (let at = this.#open.length - 1; at > 0; at--) {
      if (wanted(this.#open[at].name)) return at;
      if (barrier?.(this.#open[at].name)) break;
    }
    return -1;
  }
}

const ignore = (): void => undefined;

/** The tree always has `html`, `head` and `body`, and no comments. cheerio's `load` takes it as it is. */
export function treeOf(html: string | Uint8Array): Document {
  const text = typeof html === 'string' ? html : Buffer.from(html.buffer, html.byteOffset, html.length).toString();
  const repair = new Repair();
  let [tag, name, value] = ['', '', ''];
  let attribs: Record<string, string> = {};
  const callbacks: TokenizerCallbacks = {
    ontext: (start, end) => repair.text(text.slice(start, end)),
    ontextentity: (point) => repair.text(String.fromCodePoint(point)),
    onopentagname(start, end) {
      tag = text.slice(start, end).toLowerCase();
      attribs = {};
    },
    onattribname: (start, end) => (name = text.slice(start, end).toLowerCase()),
    onattribdata: (start, end) => (value += text.slice(start, end)),
    onattribentity: (point) => (value += String.fromCodePoint(point)),
    onattribend() {
      attribs[name] ??= value;
      value = '';
    },
    onopentagend: () => repair.start(tag, attribs),
    onselfclosingtag: () => repair.start(tag, attribs, true),
    onclosetag: (start, end) => repair.end(text.slice(start, end).toLowerCase()),
    oncdata: ignore,
    oncomment: ignore,
    ondeclaration: ignore,
    onprocessinginstruction: ignore,
    onend: ignore,
  };
  const tokenizer = new Tokenizer({}, callbacks);
  tokenizer.write(text);
  tokenizer.end();
  return repair.document;
}
