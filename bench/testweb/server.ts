/** Serves a recorded web, and logs what is asked for. */
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { now } from '../measure.js';
import type { Recorded } from './recorded.js';

export interface Request {
  readonly at: number;
  readonly url: string;
  readonly page?: Recorded;
}

/** Spellings of one URL that differ only in percent-encoding name the same page. */
const keyOf = (url: string): string =>
  url.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

/** Gives the log, which grows. It leaves out robots.txt. */
export async function serve(pages: readonly Recorded[], port: number, latencyMs: number): Promise<readonly Request[]> {
  const log: Request[] = [];
  const byKey = new Map(pages.map((page) => [keyOf(page.url), page]));
  const handle: RequestListener = (request, response) => {
    const url = `http://${request.headers.host}${request.url}`;
    const page = byKey.get(keyOf(url));
    if (request.url !== '/robots.txt') log.push({ at: now(), url, page });
    const answer = (): void =>
      void response
        .writeHead(page ? 200 : 404, { 'content-type': 'text/html', 'content-length': page?.body.length ?? 0 })
        .end(page?.body);
    if (latencyMs > 0) setTimeout(answer, latencyMs);
    else answer();
  };
  const addresses = new Set(pages.map(({ url }) => new URL(url).hostname));
  await Promise.all([...addresses].map((address) => once(createServer(handle).listen(port, address), 'listening')));
  return log;
}
