// Records from the demo market: from saved pages, and from a crawl. It leaves both in demo/out/market.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { dowser } from '../command.js';
import { PAGES, serveMarket } from './site.js';

const [OUT, EXAMPLES] = ['demo/out/market', 'demo/market/examples.tsv'];

rmSync(OUT, { recursive: true, force: true });
for (const [path, html] of Object.entries(PAGES)) {
  const file = `${OUT}/pages${path === '/' ? '/index.html' : path}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, html);
}
await dowser('extract', `${OUT}/pages/index.html`, '--filter', EXAMPLES);

const site = await serveMarket();
const topic = ['--about', '农产品供应求购', '--min-relevance', '0'];
await dowser('crawl', site.url, '--dir', `${OUT}/crawl`, ...topic, '--delay', '0.05', '--filter', EXAMPLES);
site.close();
await dowser('wrappers', '--dir', `${OUT}/crawl`);
