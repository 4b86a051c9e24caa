/** Applies the CSS selectors by which a person has marked a site's regions. */
import { load, type CheerioAPI } from 'cheerio/slim';
import type { Document, Element } from 'domhandler';
import { outlineOf } from './outline.js';
import { branch, NONE, RECORD, textOf, type Part } from './part.js';
import type { Value } from './reading.js';
import { splitSelector, type MarkedRule } from './wrapper.js';

/** A page as the rules that apply to its address show it. */
export class MarkedPage {
  readonly #$: CheerioAPI;
  readonly #rules: readonly MarkedRule[];
  readonly #ignored: ReadonlySet<Element>;

  constructor(tree: Document, url: string, rules: readonly MarkedRule[]) {
    this.#$ = load(tree);
    this.#rules = rules.filter(({ urls = '' }) => url.includes(urls));
    this.#ignored = new Set(this.#rules.flatMap(({ ignore }) => (ignore ? this.#select(ignore) : [])));
  }

  /** The body, or only what is marked as the place to look. */
  get body(): Part {
    const within = this.#rules.flatMap(({ within }) => (within ? this.#select(within) : []));
    const outermost = within.length > 0 ? this.#outermost(within) : undefined;
    return outermost
      ? branch(
          'body',
          NONE,
          outermost.map((element) => this.#outline(element)),
        )
      : this.#outline(this.#select('body')[0]);
  }

  /** For each rule that marks records or fields on this page, its records, and their values if it marks those. */
  *lists(): Generator<{ name: string; records: Part[]; values?: Value[][] }> {
    for (const { name, within = 'html', records, fields } of this.#rules) {
      if (!records && !fields) continue;
      const places = this.#outermost(this.#select(within));
      const elements = (records ? places.flatMap((place) => this.#select(records, place)) : places).filter(
        (element) => !this.#isIgnored(element),
      );
      const values = fields && elements.map((element) => this.#valuesIn(element, fields));
      if (elements.length === 0 || values?.every(({ length }) => length === 0)) continue;
      yield {
        name,
        records: records ? elements.map((element) => branch(RECORD, NONE, [this.#outline(element)])) : [],
        values,
      };
    }
  }

  #valuesIn(record: Element, fields: Readonly<Record<string, string>>): Value[] {
    return Object.entries(fields).flatMap(([name, field]) => {
      const [selector, attribute] = splitSelector(field);
      const facet = attribute === 'href' ? 'link' : attribute === 'src' ? 'image' : 'text';
      return (selector ? this.#select(selector, record) : [record]).flatMap((element) => {
        const text = attribute ? element.attribs[attribute.toLowerCase()]?.trim() : textOf(this.#outline(element));
        return text && !this.#isIgnored(element) ? { name, facet, text, label: name } : [];
      });
    });
  }

  #select(selector: string, inside?: Element): Element[] {
    return (inside ? this.#$(inside).find(selector) : this.#$.root().find(selector)).toArray();
  }

  #outermost(elements: readonly Element[]): Element[] {
    const all = new Set(elements);
    return [...all].filter((element) => !liesIn(element.parent, all));
  }

  #isIgnored(element: Element): boolean {
    return liesIn(element, this.#ignored);
  }

  #outline(element: Element): Part {
    return outlineOf(element, this.#ignored);
  }
}

const liesIn = (node: Element['parent'], elements: ReadonlySet<unknown>): boolean =>
  node !== null && (elements.has(node) || liesIn(node.parent, elements));
