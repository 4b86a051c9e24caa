import type { Page } from '../schemas/page.js';
import { cleaning, slice } from '../topology.js';
import { eachInput, type InputOptions, type InputResult } from './each-input.js';

export interface CleanOptions extends InputOptions {
  /** Also repair each page into well-formed XHTML. */
  readonly xhtml?: boolean;
}

export type CleanedPage = Omit<Page, 'url'> & { readonly xhtml?: string };

/** Reads pages: their titles, meta fields, headings, paragraphs, images and links. */
export function clean(options: CleanOptions): AsyncGenerator<InputResult<CleanedPage>> {
  return eachInput(options, slice(cleaning, { xhtml: options.xhtml }), ({ page, xhtml }) => {
    const { title, language, meta, headings, text, images, links } = page;
    return { title, language, meta, headings, text, images, links, ...(xhtml && { xhtml }) };
  });
}
