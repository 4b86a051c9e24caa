// How long searches take while another process writes: npx tsx bench/index/search.ts INPUT [PAGES] [ELASTICSEARCH]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { IndexAddress } from '../../store/index-address.js';
import { openReader, openWriter } from '../../store/indexes.js';
import type { IndexReader, SearchRequest } from '../../store/search-index.js';
import { documentsOf, withIndex } from './documents.js';
import { time, workloadFrom } from './workload.js';

const BATCH = 100;
const WRITTEN_A_SECOND = 1000;
const QUERIES = 300;

const [input, size = '100000', server] = process.argv.slice(2);
if (!input) throw new Error('Name some pages, from which to make the others.');
const { anyOf, madePage, query } = await workloadFrom(input, process.send ? 1 : 2);

/** Fills the index as fast as it can, says so, and then goes on at a crawl's pace until it is let go. */
async function write(address: IndexAddress): Promise<void> {
  const writer = await openWriter(address);
  for (let written = 0, due = 0; process.connected;) {
    await writer.write(await documentsOf(Array.from({ length: BATCH }, madePage), written));
    if ((written += BATCH) % WRITTEN_A_SECOND > 0) continue;
    await writer.commit(written);
    if (written < Number(size)) continue;
    if (due === 0) process.send!('full');
    await setTimeout(Math.max(0, due - performance.now()));
    due = performance.now() + 1000;
  }
  await writer.close();
}

async function measure(reader: IndexReader): Promise<void> {
  const find = (more: Partial<SearchRequest>) => reader.find({ query: query(), limit: 10, ...more });
  await time('with facets', QUERIES, () => find({ facets: true }));
  await time('plain', QUERIES, () => find({}));
  await time('filtered, with facets', QUERIES, () => find({ facets: true, filter: { label: ['course'] } }));
  await time('empty, with facets', QUERIES / 3, () => find({ query: '', facets: true }));
  await time('images', QUERIES / 3, () => reader.images({ query: query(), limit: 30 }));
  const { hits, total } = await find({ query: '', limit: 40 });
  await time('similar', hits.length, () => reader.similar(anyOf(hits).id, 10));
  console.log(`The index had grown to ${total} pages.`);
}

if (process.send) await write(((await once(process, 'message')) as [IndexAddress])[0]);
else {
  await withIndex(server, async (address) => {
    const writing = fork(process.argv[1], process.argv.slice(2));
    writing.send(address);
    await once(writing, 'message');
    const reader = await openReader(address);
    await measure(reader).finally(() => reader.close());
    writing.disconnect();
    await once(writing, 'exit');
  });
}
