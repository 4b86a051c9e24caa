// How fast pages are indexed: npx tsx bench/index/writing.ts INPUT [ELASTICSEARCH]
// With a server, the same documents are also sent as bulks made beforehand, which gives the server's own limit.
import { readPages } from '../../jobs/input/examples.js';
import type { Page } from '../../schemas/page.js';
import { withClient } from '../../store/elasticsearch/connection.js';
import { namesOf } from '../../store/elasticsearch/generations.js';
import { lineOf, sourceOf } from '../../store/elasticsearch/source.js';
import type { ElasticsearchAddress, IndexAddress } from '../../store/index-address.js';
import { openWriter } from '../../store/indexes.js';
import { firstRevision } from '../../store/search/revision.js';
import { documentsOf, withIndex } from './documents.js';

const ROUNDS = 3;
const BATCH = 128;
const BULK = 500;
const SENDERS = 3;

const [input, server] = process.argv.slice(2);
if (!input) throw new Error('Name some pages.');
const pages: Page[] = [];
for await (const page of readPages([input])) pages.push(page);
const documents = await documentsOf(pages);

const inParts = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, part) => items.slice(part * size, (part + 1) * size));

async function rateOf(work: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  await work();
  return ((1000 * documents.length) / (performance.now() - start)).toFixed(0);
}

async function throughWriter(address: IndexAddress): Promise<string> {
  const writer = await openWriter(address);
  return rateOf(async () => {
    let committedAt = performance.now();
    for (const batch of inParts(documents, BATCH)) {
      await writer.write(batch);
      if (performance.now() - committedAt < 1000) continue;
      await writer.commit(0);
      committedAt = performance.now();
    }
    await writer.commit(1);
  }).finally(() => writer.close());
}

function inBulks(address: ElasticsearchAddress): Promise<string> {
  const lines = documents.map((document) => {
    const source = sourceOf(document, firstRevision(document));
    return [JSON.stringify({ create: { _id: source.id } }), lineOf(source, document)];
  });
  const bulks = inParts(lines, BULK).map((some) => some.flat());
  return withClient(address.url, (client) => {
    const send = async (): Promise<void> => {
      for (let operations; (operations = bulks.pop());) {
        const { errors } = await client.bulk({ index: namesOf(address).pages, operations, filter_path: 'errors' });
        if (errors) throw new Error('The server refused a document.');
      }
    };
    return rateOf(() => Promise.all(Array.from({ length: SENDERS }, send)));
  });
}

for (let round = 1; round <= ROUNDS; round++) {
  const own = await withIndex(server, throughWriter);
  const limit = server && (await withIndex(server, (address) => inBulks(address as ElasticsearchAddress)));
  console.log(`round ${round}: ${own} pages a second${limit ? `; in bulks made beforehand, ${limit}` : ''}`);
}
