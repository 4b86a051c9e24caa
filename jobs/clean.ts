import { toMarkdown } from '../page/markdown.js';
import type { Page } from '../schemas/page.js';
import { cleaning, slice } from '../topology.js';
import { eachInput, type InputOptions, type InputResult } from './each-input.js';

export interface CleanOptions extends InputOptions {
  /** Also give the main text as Markdown. */
  readonly markdown?: boolean;
  /** Also give all the visible text, boilerplate included. */
  readonly fullText?: boolean;
  /** Also repair each page into well-formed XHTML. */
  readonly xhtml?: boolean;
}

export interface CleanedPage extends Omit<
  Page,
  'url' | 'text' | 'mainText' | 'layout' | 'isBare' | 'leads' | 'refresh'
> {
  /** The main text. */
  readonly text: string;
  readonly markdown?: string;
  readonly fullText?: string;
  readonly xhtml?: string;
}

/** Reads pages: their main text, what they say of themselves, and their headings, images and links. */
export function clean(options: CleanOptions): AsyncGenerator<InputResult<CleanedPage>> {
  return eachInput(options, slice(cleaning, { xhtml: options.xhtml }), ({ page, xhtml }) => {
    const { kind, title, headline, author, date, language, canonical, licence, optOuts, nofollow } = page;
    const { meta, headings, mainText, images, links } = page;
    return {
      ...{ kind, title, headline, author, date, language, canonical, licence, optOuts, nofollow },
      ...{ meta, headings, text: mainText, images, links },
      ...(options.markdown && { markdown: toMarkdown(page) }),
      ...(options.fullText && { fullText: page.text }),
      ...(xhtml && { xhtml }),
    };
  });
}
