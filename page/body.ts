import type { Heading, Link } from '../schemas/page.js';
import type { Tag } from './markup.js';
import { hasWord, isAddress, MAX_TITLE_LENGTH, tidy } from './values.js';

const CONTEXT_LENGTH = 60;
const MAX_ANCHOR_LENGTH = 200;

/** Gathers the headings, links and images that the tags mark in a page's text. */
export class Body {
  readonly headings: Heading[] = [];
  readonly images: { url: string; alt: string }[] = [];
  readonly links: { -readonly [Field in keyof Link]: Link[Field] }[] = [];
  /** The first link whose `rel` calls it the page's licence. */
  licence: string | undefined;
  /** The links to Creative Commons. */
  readonly deeds: string[] = [];
  /** The link that is open: its address, where it starts, and the text of its images. */
  #href: string | undefined;
  #nofollow = false;
  #start = 0;
  #alts = '';
  /** The line in which the last link started. */
  #lineStart = 0;
  #lineEnd = -1;
  #headingAt = -1;

  constructor(private readonly text: string) {}

  visit(tag: Tag): void {
    if (tag.name === 'a') this.endLink(tag.at);
    if (tag.opens) this.#open(tag);
    else if (tag.at === this.#headingAt && tag.name.startsWith('h')) this.#dropHeading();
  }

  endLink(at: number): void {
    if (this.#href === undefined) return;
    const start = this.#start;
    const end = Math.min(at, start + MAX_ANCHOR_LENGTH);
    while (this.#lineEnd < start) this.#lineEnd = this.#endOfLine((this.#lineStart = this.#lineEnd + 1));
    const spansLines = this.#lineEnd < end - 1;
    const from = Math.max(this.#lineStart, start - CONTEXT_LENGTH);
    const to = Math.min(spansLines ? this.#endOfLine(end - 1) : this.#lineEnd, end + CONTEXT_LENGTH);
    const anchor = (this.#alts + this.text.slice(start, end)).trim().slice(0, MAX_ANCHOR_LENGTH);
    const context = this.text.slice(from, to).trim();
    this.links.push({
      url: this.#href,
      anchor: spansLines ? anchor.replaceAll('\n', ' ') : anchor,
      context: spansLines ? context.replaceAll('\n', ' ') : context,
      nofollow: this.#nofollow,
    });
    this.#href = undefined;
  }

  #endOfLine(at: number): number {
    const end = this.text.indexOf('\n', at);
    return end < 0 ? Infinity : end;
  }

  #open(tag: Tag): void {
    switch (tag.name) {
      case 'a': {
        const href = tag.attribute('href');
        if (isAddress(href)) this.#href = href;
        if (href?.includes('creativecommons.org/')) this.deeds.push(href);
        const rel = tag.attribute('rel');
        this.#nofollow = hasWord(rel, 'nofollow');
        if (hasWord(rel, 'license')) this.licence ??= href;
        this.#start = tag.at;
        this.#alts = '';
        return;
      }
      case 'area':
      case 'frame':
      case 'iframe': {
        const url = tag.attribute(tag.name === 'area' ? 'href' : 'src');
        const anchor = tidy(tag.attribute('alt') ?? tag.attribute('title'));
        if (isAddress(url))
          this.links.push({ url, anchor, context: '', nofollow: hasWord(tag.attribute('rel'), 'nofollow') });
        return;
      }
      case 'img': {
        const url = tag.attribute('data-src') ?? tag.attribute('src');
        const alt = tidy(tag.attribute('alt'));
        if (isAddress(url)) this.images.push({ url, alt });
        if (alt && this.#alts.length < MAX_ANCHOR_LENGTH) this.#alts += `${alt} `;
        return;
      }
      case 'h1':
      case 'h2':
      case 'h3':
      case 'h4':
      case 'h5':
      case 'h6':
        return this.#heading(Number(tag.name[1]), tag.at);
    }
  }

  /** A heading is the paragraph that starts at its tag. */
  #heading(level: number, at: number): void {
    if (at === this.#headingAt) this.#dropHeading();
    if (at >= this.text.length) return;
    const start = this.text.slice(at, at + MAX_TITLE_LENGTH);
    const end = start.indexOf('\n');
    this.headings.push({ level, text: end < 0 ? start : start.slice(0, end) });
    this.#headingAt = at;
  }

  /** The last heading turned out to be empty. */
  #dropHeading(): void {
    this.headings.pop();
    this.#headingAt = -1;
  }
}
