// What near-duplicates cost a page as an index grows: npx tsx bench/index/growth.ts [PAGES]
import { below, seededRandom } from '../../learn/random.js';
import { pageWith, type Page } from '../../schemas/page.js';
import type { SqliteAddress } from '../../store/index-address.js';
import { openWriter } from '../../store/indexes.js';
import { Duplicates } from '../../store/search/duplicates.js';
import { SqliteBackend } from '../../store/sqlite-index/backend.js';
import { documentsOf, withIndex } from './documents.js';

const BATCH = 2000;
const VOCABULARY = Array.from(
  { length: 30_000 },
  (_, rank) => `w${rank.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])}`,
);

/** 100 words that follow Zipf's law. Each tenth page is the one before it, with one word more. */
function pageNumbered(number: number): Page {
  const isCopy = number % 10 === 9;
  const random = seededRandom(isCopy ? number - 1 : number);
  const word = (): string => VOCABULARY[Math.floor(VOCABULARY.length ** random()) - 1];
  return pageWith({ title: 'Page', text: Array.from({ length: isCopy ? 101 : 100 }, word).join(' ') });
}

async function microseconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

const tenth = Number(process.argv[2] ?? 1_000_000) / 10;
const random = seededRandom(1);
await withIndex(undefined, async (address) => {
  const writer = await openWriter(address);
  const backend = new SqliteBackend((address as SqliteAddress).path);
  console.log('pages, µs to write a page, µs to find its group, pages in a group of a sample (a fifth should be)');
  for (let written = 0; written < 10 * tenth;) {
    let writing = 0;
    const sample = [];
    for (const end = written + tenth; written < end; written += BATCH) {
      const pages = Array.from({ length: BATCH }, (_, at) => pageNumbered(written + at));
      const documents = await documentsOf(pages, written);
      writing += await microseconds(async () => [await writer.write(documents), await writer.commit(0)]);
      for (let taken = 0; taken < (1000 * BATCH) / tenth; taken++)
        sample.push(documents[below(BATCH, random)].visit.id);
    }
    const prints = await backend.stored(sample);
    let grouped = 0;
    const finding = await microseconds(async () => {
      grouped = (await new Duplicates(backend).groupsOf(prints)).filter(({ length }) => length > 1).length;
    });
    const each = [writing / tenth, finding / prints.length].map((cost) => cost.toFixed(0));
    console.log([written, ...each, (grouped / prints.length).toFixed(2)].join('\t'));
  }
  backend.close();
  await writer.close();
});
