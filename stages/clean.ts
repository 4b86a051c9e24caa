import { readResponse, readSource, sourceOf } from '../page/response.js';
import { eachPage, type Stage } from '../schemas/stage.js';
import { isOutcome, type Cleaned, type Response } from '../schemas/topics.js';

export interface Repaired extends Cleaned {
  readonly xhtml: string;
}

/** Reads each response as a page: its title, meta fields, headings, paragraphs, images and links. */
export const clean = (): Stage<Response, Cleaned> => eachPage(readResponse);

/** As `clean`, and also repairs each page into well-formed XHTML. That takes a tree, whose parser is loaded only here. */
export async function cleanWithXhtml(): Promise<Stage<Response, Repaired>> {
  const { toXhtml } = await import('../page/xhtml.js');
  return eachPage((response) => {
    const source = sourceOf(response);
    return isOutcome(source) ? source : { ...readSource(source, response.visit), xhtml: toXhtml(source) };
  });
}
