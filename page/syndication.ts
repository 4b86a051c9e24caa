/** The XML of sitemaps, sitemap indexes, RSS 0.9 to 2.0 and Atom. Real files get namespaces wrong, so those are ignored. */
import { Parser } from 'htmlparser2';

export interface Entry {
  /** As written. */
  address: string;
  /** The `xml:base` in force, if any. */
  readonly base: string;
  title: string;
  summary: string;
  /** Whether it leads to a further sitemap, or to a feed's older entries. */
  readonly isListing: boolean;
}

type Attributes = Readonly<Record<string, string | undefined>>;

const MAX_DEPTH = 200;
const SUMMARIES = ['description', 'summary', 'content', 'encoded'];
const TEXT_KEPT = 5000;

const entryAt = (address: string, base: string, isListing: boolean): Entry => ({
  address,
  base,
  title: '',
  summary: '',
  isListing,
});

class ListingReader {
  title = '';
  readonly entries: Entry[] = [];
  /** The open elements. Each one's text includes that of those within it. */
  readonly open: { name: string; base: string; text: string }[] = [];
  /** The open entry, how deep it lies, and what stands in for its link if it has none. */
  #entry: (Entry & { depth: number; fallback: string }) | undefined;

  onopentag(tag: string, attributes: Attributes): void {
    const name = tag.slice(tag.indexOf(':') + 1);
    const { href, rel = 'alternate', 'xml:base': ownBase } = attributes;
    const outerBase = this.open.at(-1)?.base ?? '';
    const base = ownBase ? (URL.parse(ownBase, outerBase)?.href ?? ownBase) : outerBase;
    const depth = this.open.push({ name, base, text: '' });
    const entry = this.#entry;
    if (entry) {
      if (name !== 'link' || !href || depth !== entry.depth + 1 || this.open[0].name === 'urlset') return;
      // Of Atom's alternate links, one that says it is HTML is the page.
      if (rel === 'alternate' && (!entry.address || attributes.type === 'text/html')) entry.address = href;
    } else if (name === 'item' || name === 'entry' || (depth === 2 && (name === 'url' || name === 'sitemap'))) {
      this.#entry = { ...entryAt('', base, name === 'sitemap'), depth, fallback: attributes['rdf:about'] ?? '' };
    } else if (name === 'link' && href && (rel === 'next' || rel === 'prev-archive')) {
      this.entries.push(entryAt(href, base, true));
    }
  }

  ontext(text: string): void {
    const element = this.open.at(-1);
    if (element && element.text.length < TEXT_KEPT) element.text += text;
  }

  onclosetag(): void {
    const depth = this.open.length;
    const { name, text } = this.open.pop() ?? { name: '', text: '' };
    const entry = this.#entry;
    if (!entry) {
      if (name === 'title') this.title ||= text;
    } else if (depth === entry.depth) {
      // Some sitemaps leave out <loc>.
      entry.address ||= [entry.fallback, text].find((address) => /^\s*https?:\S+\s*$/i.test(address)) ?? '';
      this.entries.push(entry);
      this.#entry = undefined;
    } else {
      const isField = depth === entry.depth + 1;
      if (!isField) this.ontext(`${text} `);
      if (name === 'title') entry.title ||= text;
      else if (isField && SUMMARIES.includes(name)) entry.summary ||= text;
      else if (isField && (name === 'loc' || name === 'link')) entry.address ||= text.trim();
      else if (isField && name === 'guid') entry.fallback = text;
    }
  }
}

/** Reads as much as it can. It stops at an element nested more than 200 deep, and expands no declared entity. */
export function parseListing(xml: string): { title: string; entries: Entry[] } {
  const reader = new ListingReader();
  const parser: Parser = new Parser(
    {
      onopentag: (tag, attributes) =>
        reader.open.length < MAX_DEPTH ? reader.onopentag(tag, attributes) : parser.pause(),
      ontext: (text) => reader.ontext(text),
      onclosetag: () => reader.onclosetag(),
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  parser.end(xml);
  return reader;
}
