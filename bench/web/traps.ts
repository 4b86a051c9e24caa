/** Crawls all the traps at once, with the default limits. Each site has a loopback address of its own, as Linux allows. */
import { measuredCrawl } from './measured-crawl.js';
import { serveTraps } from './trap-web.js';

const GOOD_PAGES = 50;

const sites = await serveTraps(GOOD_PAGES, undefined, (at) => `127.2.0.${at + 1}`);
const seeds = sites.map(({ address, port }) => `http://${address}:${port}/good/0`);
const { ending, seconds, megabytes, rows } = await measuredCrawl(seeds, ...process.argv.slice(2));

const table = sites.map(({ name, address, trapRequests, outcome, close }) => {
  close();
  const own = rows.filter(({ url }) => new URL(url).hostname === address);
  const good = own.filter((row) => row.url.includes('/good/') && row.outcome === 'relevant');
  const typed = own.filter((row) => row.url.includes('/trap/') && row.outcome === outcome).length;
  return { trap: name, requests: trapRequests, outcome, 'with it': typed, 'good pages': good.length };
});
console.table(table);
console.log(`Ended as "${ending}" after ${seconds.toFixed(1)} s, in ${megabytes.toFixed()} MB.`);
const holds = table.every((row) => row['good pages'] === GOOD_PAGES && row['with it'] > 0);
process.exitCode = holds && ending === 'exhausted' && megabytes < 1024 ? 0 : 1;
