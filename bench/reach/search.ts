// Crawls a site that holds its articles behind a search form, and scores the crawl from the site's log:
// npx tsx bench/reach/search.ts DATA/wiki SUBJECT... [--order count|title] [--about TEXT]
import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { inScratchFolder } from '../../jobs/scratch.js';
import { MAIN } from '../measure.js';
import { proseOf, readWikispeedia } from '../wikispeedia.js';
import { articlePage, searchSite } from './search-site.js';

const RECALL = 0.9;
const EXAMPLES = { relevant: 20, other: 200 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { order: { type: 'string', default: 'count' }, about: { type: 'string' } },
});
const [folder, ...subjects] = positionals;
const articles = readWikispeedia(folder).map((article) => ({ ...article, text: proseOf(article) }));
const shuffled = articles.toSorted((a, b) => (hash('sha1', a.name) < hash('sha1', b.name) ? -1 : 1));
const dowser = (...words: string[]) => promisify(execFile)(process.execPath, [MAIN, ...words]);

const site = searchSite(articles, values.order);
const log: string[] = [];
const server = createServer(({ url = '' }, response) => {
  const body = site(url);
  log.push(decodeURIComponent(url));
  response.writeHead(body ? 200 : 404, { 'content-type': 'text/html' }).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

async function train(subject: string, work: string): Promise<string> {
  for (const [label, count] of Object.entries(EXAMPLES)) {
    mkdirSync(join(work, 'examples', label), { recursive: true });
    shuffled
      .filter(({ subjects }) => subjects.includes(subject) === (label === 'relevant'))
      .slice(0, count)
      .forEach((article, at) => writeFileSync(join(work, 'examples', label, `${at}.html`), articlePage(article)));
  }
  await dowser('train', join(work, 'examples'), '--out', join(work, 'model'));
  return join(work, 'model');
}

for (const subject of subjects) {
  log.length = 0;
  await inScratchFolder(async (work) => {
    const topic = values.about ? ['--about', values.about] : ['--model', await train(subject, work)];
    await dowser('crawl', home, '--dir', join(work, 'crawl'), ...topic, '--delay', '0', '--allow-net', '127.0.0.0/8');
  });
  const targets = new Set(
    articles.filter(({ subjects }) => subjects.includes(subject)).map(({ title }) => `/article/${title}`),
  );
  const finds = log.flatMap((path, at) => (targets.has(path) ? at + 1 : []));
  const needed = Math.ceil(RECALL * targets.size);
  const each = (requests: number | undefined, found: number) =>
    requests ? Number((requests / found).toFixed(2)) : null;
  console.log(
    JSON.stringify({
      subject,
      articles: targets.size,
      requestsEachTo90: each(finds[needed - 1], needed),
      foundInAll: Number((finds.length / targets.size).toFixed(3)),
      requestsEachInAll: each(log.length, finds.length),
      queries: log.filter((path) => /^\/search\?q=[^&]*$/.test(path)).length,
    }),
  );
}
server.close();
