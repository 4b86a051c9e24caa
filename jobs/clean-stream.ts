/** `dowser/clean`: the clean stage by itself, in the caller's thread. It must import no store and no runtime. */
import { setImmediate } from 'node:timers/promises';
import { firstValueFrom, of } from 'rxjs';
import { messageOf, UsageError } from '../schemas/errors.js';
import type { Stage } from '../schemas/stage.js';
import { isOutcome, type Cleaned, type Outcome, type Reason, type Response } from '../schemas/topics.js';
import { clean as cleanStage, cleanWithXhtml } from '../stages/clean.js';
import { MAX_BODY_BYTES } from '../web/message.js';
import { normalizeUrl } from '../web/url.js';
import { abortable } from './input/abortable.js';
import { cleanedPageOf, type CleanedPage, type CleanExtras } from './cleaned-page.js';
import { responseOf } from './input/response-of.js';

export type { CleanedPage };

export interface RawPage {
  /** HTML, PDF, plain text, a sitemap or a feed. Bytes are decoded as a browser would decode them. */
  readonly body: string | Uint8Array;
  /** Its address. Without one, links stay as written. */
  readonly url?: string;
  /** Its `Content-Type` header. Without one, the content tells. */
  readonly contentType?: string | null;
}

export interface CleanStreamOptions extends CleanExtras {
  /** When it aborts, the source is closed, and the loop throws the signal's reason. */
  readonly signal?: AbortSignal;
}

/** The page or, if the body held none, why not. */
export type CleanResult = Pick<RawPage, 'url'> & (CleanedPage | { readonly outcome: Reason; readonly detail: string });

function asResponse(page: RawPage): Response {
  if (typeof page?.body !== 'string' && !(page?.body instanceof Uint8Array))
    throw new UsageError('Give each page as { body, url }, with a string or a Uint8Array as its body.');
  const { body, url, contentType } = page;
  const address = url ? normalizeUrl(url) : '';
  if (address === undefined) throw new UsageError(`"${url}" is not an address. Give a whole one, or leave url out.`);
  // The byte-order mark overrules whatever encoding a text that is already decoded still claims.
  const bytes = typeof body === 'string' ? Buffer.from(body.replace(/^\ufeff?/, '\ufeff')) : body;
  const headers = contentType ? `Content-Type: ${contentType}\r\n` : '';
  return responseOf(address, headers, bytes, bytes.length > MAX_BODY_BYTES);
}

/** Gives one result for each page, in order. It takes a page from the source only when its result is asked for. */
export async function* clean(
  source: AsyncIterable<RawPage> | Iterable<RawPage>,
  options: CleanStreamOptions = {},
): AsyncGenerator<CleanResult> {
  const { signal } = options;
  const stage: Stage<Response, Cleaned> = options.xhtml ? await cleanWithXhtml() : cleanStage();
  for await (const page of abortable(source, signal)) {
    const response = asResponse(page);
    const [item] = await firstValueFrom(of([response]).pipe(stage)).catch((error: unknown): Outcome[] => [
      { visit: response.visit, reason: 'dead-letter', detail: messageOf(error) },
    ]);
    // A source that never waits would otherwise keep out every timer, the signal's among them.
    await setImmediate();
    signal?.throwIfAborted();
    yield {
      ...(page.url && { url: page.url }),
      ...(isOutcome(item) ? { outcome: item.reason, detail: item.detail } : cleanedPageOf(item, options)),
    };
  }
}
