import { cleaning, slice } from '../topology.js';
import { cleanedPageOf, type CleanedPage, type CleanExtras } from './cleaned-page.js';
import { eachInput, type InputOptions, type InputResult } from './input/each-input.js';

export interface CleanOptions extends InputOptions, CleanExtras {}

/** Reads pages: their main text, what they say of themselves, and their headings, images and links. */
export function clean(options: CleanOptions): AsyncGenerator<InputResult<CleanedPage>> {
  return eachInput(options, slice(cleaning, { xhtml: options.xhtml }), (cleaned) => cleanedPageOf(cleaned, options));
}
