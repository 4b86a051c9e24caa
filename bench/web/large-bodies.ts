/** The peak memory of a crawl whose hosts all send 15 MB at once: `large-bodies.ts [HOSTS]`. It needs Linux's loopback. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { measuredCrawl } from './measured-crawl.js';

const hosts = Number(process.argv[2] ?? 40);
const body = Buffer.from(`<title>Large</title><p>A penguin.</p><!--${randomBytes(7.5 * 2 ** 20).toString('hex')}-->`);

const servers = Array.from({ length: hosts }, (_, at) =>
  createServer(({ url }, response) =>
    url === '/large'
      ? response.writeHead(200, { 'content-type': 'text/html' }).end(body)
      : response.writeHead(404).end(),
  ).listen(0, `127.2.${Math.floor(at / 250)}.${(at % 250) + 1}`),
);
await Promise.all(servers.map((server) => once(server, 'listening')));
const seeds = servers
  .map((server) => server.address() as AddressInfo)
  .map(({ address, port }) => `http://${address}:${port}/large`);
const { relevant, seconds, megabytes } = await measuredCrawl(seeds);
console.log(`${relevant} of ${hosts} pages indexed in ${seconds.toFixed(1)} s and ${megabytes.toFixed()} MB.`);
for (const server of servers) server.close().closeAllConnections();
