// Near-duplicates against the exact cosine of every pair: npx tsx bench/index/duplicates.ts WEBKB/index.tsv
import { readExamples } from '../../jobs/input/examples.js';
import { cosineOf, DUPLICATE_COSINE, fingerprintOf, termCountsOf } from '../../page/fingerprint.js';
import { openReader, openWriter } from '../../store/indexes.js';
import { documentsOf, numberOf, withIndex } from './documents.js';
import { candidatePairs, exactPairs, membersOf, pairsSharing } from './pairs.js';

/** The universities on whose pages the settings were chosen. */
const TUNING = /\/(cornell|texas|washington)\//;

const [table] = process.argv.slice(2);
if (!table) throw new Error('Name a table or folder of examples.');
const examples = await readExamples(table, console.error);
const documents = await documentsOf(examples.map(({ page }) => page));
const texts = examples.map(({ page }) => page.mainText);

const exact = exactPairs(texts);
const candidates = candidatePairs(documents.map(({ fingerprint }) => fingerprint));
// Without its title, and with full-width digits, which are no figures, a page's fingerprint is of its words alone.
const byWords = candidatePairs(
  examples.map(({ page: { mainText: text } }) => {
    const mainText = text.replace(/\d/g, (digit) => '０１２３４５６７８９'[Number(digit)]);
    return fingerprintOf({ title: '', headline: mainText, mainText, isBare: false });
  }),
);
const checked = [...candidates].filter((pair) => {
  const [a, b] = membersOf(pair);
  if (documents[a].fingerprint === documents[b].fingerprint) return true;
  return cosineOf(termCountsOf(texts[a]), termCountsOf(texts[b])) > DUPLICATE_COSINE;
});

const grouped = await withIndex(undefined, async (address) => {
  const writer = await openWriter(address);
  await writer.write(documents);
  await writer.commit(0);
  await writer.close();
  const reader = await openReader(address);
  const leaders: string[][] = [];
  for await (const { url, duplicateOf } of reader.pages({})) leaders[numberOf(url)] = [duplicateOf ?? url];
  await reader.close();
  return pairsSharing(leaders);
});

const parts = {
  all: () => true,
  'held out': (pair: number) => membersOf(pair).every((at) => !TUNING.test(examples[at].name)),
};
for (const [part, isIn] of Object.entries(parts)) {
  const truth = [...exact].filter(isIn).length;
  const parted = [...exact].filter((pair) => isIn(pair) && byWords.has(pair) && !candidates.has(pair)).length;
  console.log(`${part}: ${truth} pairs above ${DUPLICATE_COSINE}, ${parted} of them parted by their figures or titles`);
  for (const [name, pairs] of Object.entries({ 'share a band': candidates, 'pass the check': checked, grouped })) {
    const given = [...pairs].filter(isIn);
    const right = given.filter((pair) => exact.has(pair)).length;
    const [recall, precision] = [right / truth, right / given.length].map((share) => share.toFixed(3));
    console.log(`  ${name}: ${given.length} pairs, recall ${recall}, precision ${precision}`);
  }
}
