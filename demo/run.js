// The main job on the demo site: train, crawl, search. It leaves the crawl in demo/out, to try other commands on.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { serveSite } from './site.js';

async function dowser(...words) {
  console.log(`\n$ dowser ${words.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}`);
  const [status] = await once(spawn(process.execPath, ['dist/cli/main.js', ...words], { stdio: 'inherit' }), 'exit');
  if (status !== 0) process.exit(1);
}

rmSync('demo/out', { recursive: true, force: true });
mkdirSync('demo/out');
const site = await serveSite();
await dowser('train', 'demo/examples.tsv', '--out', 'demo/out/diving.model');
await dowser('crawl', site.url, '--dir', 'demo/out/crawl', '--model', 'demo/out/diving.model', '--delay', '0.05');
site.close();
await dowser('search', 'decompression sickness', '--dir', 'demo/out/crawl');
await dowser('search', '减压病', '--dir', 'demo/out/crawl');
