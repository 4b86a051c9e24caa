/**
 * Record extraction on one thread, from a page's bytes to its records, learning included.
 *
 *     tsx bench/records/speed.ts DATA
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../page/decode.js';
import { Extractor } from '../../page/records/extractor.js';
import { treeOf } from '../../page/tree.js';
import { MemoryShelf } from '../../store/shelf.js';
import { WrapperStore } from '../../store/wrappers.js';
import { listPages } from './lists.js';

const data = process.argv[2];
const ROUNDS = Number(process.argv[3] ?? 5);
const BATCH = 16;

type Page = { url: string; utf8: Buffer };

/** Each round starts with no wrappers. Gives the seconds on the clock and of CPU, and the number of records. */
async function round(pages: readonly Page[]) {
  const store = new WrapperStore(new MemoryShelf());
  const extractor = new Extractor({}, store.rulesOf);
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  let records = 0;
  for (let at = 0; at < pages.length; at += BATCH) {
    const batch = pages.slice(at, at + BATCH).map(({ url, utf8 }) => ({ url, tree: treeOf(utf8) }));
    records += extractor.extract(batch).flat().length;
    await store.save();
  }
  const { user, system } = process.cpuUsage(cpu);
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: (user + system) / 1e6, records };
}

async function medianRound(pages: readonly Page[]) {
  const rounds = [];
  for (let count = 0; count < ROUNDS; count++) rounds.push(await round(pages));
  const { seconds, cpuSeconds, records } = rounds.sort((a, b) => a.seconds - b.seconds)[ROUNDS >> 1];
  const megabytes = pages.reduce((sum, { utf8 }) => sum + utf8.length, 0) / 1e6;
  const [ms, rate, cpuRate] = [seconds * 1000, megabytes / seconds, megabytes / cpuSeconds].map((value) =>
    Number(value.toFixed(1)),
  );
  return { pages: pages.length, records, ms, 'MB/s': rate, 'MB/s of CPU': cpuRate };
}

const pageAt = (path: string, site: string): Page => ({
  url: `http://${site}.test/`,
  utf8: Buffer.from(decodeText(readFileSync(path))),
});

const pagesIn = (folder: string, siteOf: (at: number) => string): Page[] =>
  readdirSync(join(data, folder))
    .filter((name) => /\.html?$/.test(name))
    .map((name, at) => pageAt(join(data, folder, name), siteOf(at)));

/** Every third row has a part that the others lack, and the tags vary in number. */
function list(rows: number): Page[] {
  const row = (_: unknown, at: number) =>
    `<li class="item"><h3><a href="/item/${at}">Item number ${at} of the catalogue</a></h3>` +
    `<span class="price">$${(at % 97) + 0.5}</span>${at % 3 ? '' : '<span class="offer">On offer</span>'}` +
    `<p>A description of item ${at}, in a sentence.</p><div>${`<a href="/tag">tag${at % 7}</a> `.repeat(1 + (at % 4))}</div></li>`;
  return [
    {
      url: 'http://shop.test/',
      utf8: Buffer.from(`<h1>Catalogue</h1><ul>${Array.from({ length: rows }, row).join('\n')}</ul>`),
    },
  ];
}

console.table({
  lists: await medianRound(listPages(data).map(({ path }, at) => pageAt(path, `site${at}`))),
  swde: await medianRound(
    ['booksamillion', 'christianbook'].flatMap((site) => pagesIn(`swde/${site}`, () => site).slice(0, 100)),
  ),
  products: await medianRound(pagesIn('products/html', (at) => `site${at}`).slice(0, 40)),
  '1,000 rows': await medianRound(list(1000)),
  '10,000 rows': await medianRound(list(10_000)),
});
