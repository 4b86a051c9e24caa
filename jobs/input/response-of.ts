import type { Response } from '../../schemas/topics.js';
import { requestId } from '../../web/url.js';

/** A page that was not fetched, in the form that the stages read. Each line of `headers` ends in CRLF. */
export function responseOf(url: string, headers: string, body: Uint8Array, truncated = false): Response {
  const visit = { id: requestId(url), url, purpose: 'page', fetchedAt: 0, depth: 0, position: 0 } as const;
  return { visit, head: `HTTP/1.1 200 OK\r\n${headers}`, body, truncated };
}
