import { decodeHTML } from 'entities/decode';
import { addressesUs } from './directives.js';
import type { Tag } from './markup.js';
import { hasWord, isAddress, tidy } from './values.js';

const FEED_TYPE = /^\s*application\/(rss|atom|rdf)\+xml/i;
const CREATOR = /^(citation_author|dc(terms)?\.creator)$/;
const SCRIPT_TYPE = /^\s*$|module|script|babel/i;
/** A delay, and then an address, which `url=` and quotes may introduce. */
const REFRESH = /^([\d.]+)[;, ]+(?:url ?= ?)?(?:'([^']*)|"([^"]*)|(.*))/i;

/** Whether a `<script>` holds code, and not data. */
export const isRun = (script: Tag): boolean => SCRIPT_TYPE.test(script.attribute('type') ?? '');

/** Gathers what a page's tags say about the page itself, wherever they stand. Addresses are as written. */
export class Head {
  title = '';
  language = '';
  base: string | undefined;
  canonical: string | undefined;
  licence: string | undefined;
  refresh: { readonly seconds: number; readonly url: string; readonly isFallback: boolean } | undefined;
  readonly meta = new Map<string, string>();
  /** The content of each `<meta>` tag that speaks to this robot. */
  readonly directives: string[] = [];
  readonly feeds: string[] = [];
  /** The authors that a scholarly or a library page lists, a tag each. */
  readonly creators: string[] = [];
  /** The date of publication that microdata gives. */
  published: string | undefined;
  readonly times: { readonly at: number; readonly datetime: string | undefined }[] = [];
  /** The JSON-LD that may name an author or a date. */
  readonly linkedData: string[] = [];
  hasScripts = false;
  hasFrames = false;
  hasForms = false;
  /** The parts of the text that are shown only where scripts do not run. */
  readonly fallbacks: [from: number, to: number][] = [];
  #fallbackAt: number | undefined;

  visit(tag: Tag): void {
    if (tag.name === 'noscript') return this.#noscript(tag);
    if (!tag.opens) return;
    switch (tag.name) {
      case 'meta':
        return this.#meta(tag);
      case 'link':
        return this.#link(tag);
      case 'script':
        return this.#script(tag);
      case 'time':
        if (tag.attribute('itemprop') === 'datePublished') this.published ??= tag.attribute('datetime');
        return void this.times.push({ at: tag.at, datetime: tag.attribute('datetime') });
      case 'title':
        return void (this.title ||= tidy(decodeHTML(tag.content())));
      case 'base':
        return void (this.base ??= tag.attribute('href'));
      case 'html':
        return void (this.language ||= tag.attribute('lang') ?? '');
      case 'frame':
        return void (this.hasFrames = true);
      case 'form':
        return void (this.hasForms = true);
    }
  }

  #meta(tag: Tag): void {
    const key = (tag.attribute('name') ?? tag.attribute('property') ?? tag.attribute('http-equiv'))?.toLowerCase();
    if (tag.attribute('itemprop') === 'datePublished') this.published ??= tag.attribute('content');
    if (!key) return;
    const content = tidy(tag.attribute('content'));
    if (!this.meta.has(key)) this.meta.set(key, content);
    if (CREATOR.test(key)) this.creators.push(content);
    if (addressesUs(key.trim())) this.directives.push(content);
    if (key !== 'refresh' || this.refresh) return;
    const [, seconds, ...spellings] = REFRESH.exec(content) ?? [];
    const url = spellings.find(isAddress);
    if (url) this.refresh = { seconds: parseInt(seconds) || 0, url, isFallback: this.#fallbackAt !== undefined };
  }

  #script(tag: Tag): void {
    this.hasScripts ||= isRun(tag);
    const json = tag.attribute('type')?.includes('ld+json') ? tag.content() : '';
    if (/"author"|"datePublished"/.test(json)) this.linkedData.push(json);
  }

  #link(tag: Tag): void {
    const rel = tag.attribute('rel');
    if (hasWord(rel, 'canonical')) this.canonical ??= tag.attribute('href');
    if (hasWord(rel, 'license')) this.licence ??= tag.attribute('href');
    if (hasWord(rel, 'alternate') && FEED_TYPE.test(tag.attribute('type') ?? ''))
      this.feeds.push(tag.attribute('href') ?? '');
  }

  #noscript({ opens, at }: Tag): void {
    if (opens) return void (this.#fallbackAt ??= at);
    if (this.#fallbackAt !== undefined) this.fallbacks.push([this.#fallbackAt, at]);
    this.#fallbackAt = undefined;
  }
}
