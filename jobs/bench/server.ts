/** A thread that serves a benchmark's pages on loopback, as every host at once. */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import type { Response } from '../../schemas/topics.js';
import { headerField } from '../../web/message.js';

const FIELDS = ['content-type', 'content-encoding'].map((name) => [name, headerField(name)] as const);

const given = workerData as { pages: Response[]; latencyMs: number };

const pages = new Map(
  given.pages.map(({ visit, head, body }) => {
    const headers = FIELDS.flatMap(([name, valueIn]) => (valueIn(head) ? [name, valueIn(head)!] : []));
    return [visit.url, { headers: [...headers, 'content-length', String(body.length)], body }];
  }),
);

const server = createServer((request, response) => {
  const page = pages.get(`http://${request.headers.host}${request.url}`);
  const answer = (): void => void response.writeHead(page ? 200 : 404, page?.headers).end(page?.body);
  if (given.latencyMs > 0) setTimeout(answer, given.latencyMs);
  else answer();
});
server.listen(0, '127.0.0.1', () => parentPort!.postMessage((server.address() as AddressInfo).port));
