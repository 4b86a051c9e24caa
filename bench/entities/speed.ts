/** CPU time to read one page with a learned model, at ordinary and at awkward sizes: npx tsx bench/entities/speed.ts SWDE */
import { readFileSync } from 'node:fs';
import { openEntities } from '../../jobs/entities/entity-file.js';
import { EntityReader } from '../../learn/entities/reader.js';
import { EntityTrainer } from '../../learn/entities/trainer.js';
import { outlineOf } from '../../page/entities/outline.js';
import { treeOf } from '../../page/tree.js';
import { ATTRIBUTES, KNOWN, readBooks } from './books.js';

function timed<T>(name: string, job: () => T, times = 1): T {
  const before = process.cpuUsage();
  const result = job();
  const { user, system } = process.cpuUsage(before);
  console.log(`${name}: ${((user + system) / 1000 / times).toFixed(1)} ms`);
  return result;
}

const books = readBooks(process.argv[2]).filter(({ number }) => number < 50);
const known = books.filter(({ number }) => number < KNOWN).map(({ truth }) => truth);
const { model } = await openEntities({ types: { book: { attributes: ATTRIBUTES, known } } });
const trainer = new EntityTrainer(model.map(({ type }) => type));
const pages = books.map(({ path }) => readFileSync(path));
const reader = timed(`learning from ${pages.length} pages`, () => {
  for (const page of pages) trainer.show(outlineOf(treeOf(page), '', trainer.types));
  return new EntityReader(trainer.train());
});
timed('a book page', () => pages.map((page) => reader.read(treeOf(page), '')), pages.length);

const repeated = (count: number, write: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => write(at)).join('');
const AWKWARD = {
  'table rows': (count: number) =>
    `<table><tr><th>Title<th>Publisher<th>Year${repeated(count, (at) => `<tr><td>Book ${at}<td>Writer ${at}<td>2001`)}`,
  'labels in one paragraph': (count: number) => repeated(count, (at) => `<b>Author:</b> Writer ${at}, `),
  'groups of digits': (count: number) => '978 1,234.5/'.repeat(count),
  'JSON-LD items': (count: number) =>
    `<script type="application/ld+json">[${repeated(count, (at) => `{"@type":"Book","name":"Book ${at}","author":"A"},`)}]</script>`,
};
for (const [name, write] of Object.entries(AWKWARD)) {
  for (const count of [1000, 10_000]) timed(`${count} ${name}`, () => reader.read(treeOf(write(count)), ''));
}
console.log(`peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
