// How long the console's routes take while a crawl writes: npx tsx bench/console.ts INPUT MODEL [PAGES]
// The built command crawls generated pages as fast as it can. Past PAGES, the server slows it to about 500 a second.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { inScratchFolder } from '../jobs/scratch.js';
import { escapeXml } from '../page/xml.js';
import { time, workloadFrom } from './index/workload.js';
import { MAIN, ON_LOOPBACK } from './measure.js';
import { openConsole, type Given } from './timing/console.js';

const [HOSTS, CONCURRENCY, SLOWED_MS, QUERIES] = [200, 64, 128, 300];

const [input, model, size = '100000'] = process.argv.slice(2);
if (!model) throw new Error('Name some pages from which to make the others, and a model.');
const { anyOf, madePage, query } = await workloadFrom(input, 1);

let served = 0;
const servers = Array.from({ length: HOSTS }, (_, host) =>
  createServer(async ({ url = '' }, response) => {
    const page = Number(url.slice(1));
    if (Number.isNaN(page)) return void response.writeHead(404).end();
    if (++served > Number(size)) await setTimeout(SLOWED_MS);
    const { title, mainText } = madePage();
    const links = [1, 2].map((step) => `<a href="${addressOf(2 * page + step)}">more</a>`).join(' ');
    const text = escapeXml(mainText).replaceAll('\n', '<p>');
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<title>${escapeXml(title)}</title><p>${text}<p>${links}`);
  }).listen(0, `127.2.0.${host + 1}`),
);
await Promise.all(servers.map((server) => once(server, 'listening')));

const origins = servers
  .map((server) => server.address() as AddressInfo)
  .map(({ address, port }) => `http://${address}:${port}`);
const addressOf = (page: number): string => `${origins[page % HOSTS]}/${page}`;

await inScratchFolder(async (dir) => {
  const options = `--min-relevance 0 --concurrency ${CONCURRENCY} --max-pages 10000000 ${ON_LOOPBACK}`;
  const crawl = spawn(
    process.execPath,
    [MAIN, 'crawl', addressOf(0), '--dir', dir, '--model', model, ...options.split(' ')],
    { stdio: 'ignore' },
  );
  const client = await openConsole(dir);
  const get = (route: string, given?: Given) =>
    client.ask<{ total: number; hits: { id: string }[] }>(`GET /api/${route}`, given);
  try {
    while (served < Number(size) + 2000 && crawl.exitCode === null) await setTimeout(200);
    const before = await get('search');
    await time('search', QUERIES, () => get('search', { q: query() }));
    await time('search with facets', QUERIES, () => get('search', { q: query(), facets: 'true' }));
    await time('images', QUERIES / 3, () => get('search/images', { q: query(), limit: '24' }));
    const anyId = (): string => anyOf(before.hits).id;
    await time('a page', 30, () => get(`pages/${anyId()}`));
    await time('similar pages', 30, () => get(`pages/${anyId()}/similar`));
    for (const route of ['crawl', 'crawl/harvest', 'crawl/hosts', 'labels/next'])
      await time(route, 30, () => get(route));
    console.log(`The index grew from ${before.total} to ${(await get('search')).total} pages meanwhile.`);
  } finally {
    await Promise.all([crawl.kill('SIGKILL') && once(crawl, 'exit'), client.close()]);
  }
});
for (const server of servers) server.close().closeAllConnections();
