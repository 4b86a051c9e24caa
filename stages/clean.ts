import { concatMap } from 'rxjs';
import { readSource } from '../page/response.js';
import { sourceOf, type Source } from '../page/source.js';
import type { Stage } from '../schemas/stage.js';
import { isOutcome, type Cleaned, type Outcome, type Response } from '../schemas/topics.js';

export interface Repaired extends Cleaned {
  readonly xhtml: string;
}

/** Reads responses one at a time, so that a batch of PDFs is never in memory all at once. */
function cleanEach<Out>(finish: (cleaned: Cleaned, source: Source) => Out): Stage<Response, Out> {
  async function read(response: Response): Promise<Out | Outcome> {
    const source = sourceOf(response);
    if (isOutcome(source)) return source;
    const cleaned = await readSource(source, response);
    return isOutcome(cleaned) ? cleaned : finish(cleaned, source);
  }
  return concatMap(async (batch) => {
    const pages: (Out | Outcome)[] = [];
    for (const item of batch) pages.push(isOutcome(item) ? item : await read(item));
    return pages;
  });
}

/** Reads each response as a page. With `source`, its HTML goes on with it, for records to be extracted from. */
export const clean = ({ source = false } = {}): Stage<Response, Cleaned> =>
  cleanEach((cleaned, { format, utf8 }) => (source && format === 'html' ? { ...cleaned, source: utf8 } : cleaned));

/** As `clean`, and also repairs each page into well-formed XHTML. That takes a tree, whose parser is loaded only here. */
export async function cleanWithXhtml(): Promise<Stage<Response, Repaired>> {
  const { toXhtml } = await import('../page/xhtml.js');
  return cleanEach((cleaned, source) => ({
    ...cleaned,
    xhtml: toXhtml(source.format === 'pdf' ? { format: 'plain', utf8: Buffer.from(cleaned.page.text) } : source),
  }));
}
