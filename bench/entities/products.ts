/**
 * Price and SKU F1 on Zyte's product pages, by that benchmark's measure, with no known entity and no label of the user's.
 *
 *     npx tsx bench/entities/products.ts PRODUCTS
 */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getDomainWithoutSuffix } from 'tldts';
import { openEntities } from '../../jobs/entities/entity-file.js';
import { EntityReader } from '../../learn/entities/reader.js';
import { EntityTrainer } from '../../learn/entities/trainer.js';
import { outlineOf } from '../../page/entities/outline.js';
import { treeOf } from '../../page/tree.js';
import { Score } from './score.js';

const [folder] = process.argv.slice(2);
const truths: Record<string, { url: string; price?: string[]; sku?: string[] }> = JSON.parse(
  readFileSync(join(folder, 'ground-truth.json'), 'utf8'),
);
const { model } = await openEntities({
  types: { product: { attributes: { name: 'text', price: 'money', sku: 'identifier' } } },
});
const trainer = new EntityTrainer(model.map(({ type }) => type));

const pages = Object.entries(truths).map(([name, truth]) => ({
  truth,
  // Settings were chosen on the shops whose names hash to an even digit.
  half: parseInt(hash('sha256', getDomainWithoutSuffix(truth.url)!)[0], 16) % 2 ? 'held out' : 'tuning',
  outline: outlineOf(treeOf(readFileSync(join(folder, 'html', `${name}.html`))), truth.url, trainer.types),
}));
for (const { outline } of pages) trainer.show(outline);

for (const [method, reader] of Object.entries({
  'rules and metadata': new EntityReader(model),
  'with the CRF': new EntityReader(trainer.train()),
})) {
  const read = pages.map((page) => ({ ...page, values: reader.mentionsIn(page.outline)[0]?.values ?? [] }));
  for (const part of ['all', 'tuning', 'held out']) {
    const [price, sku] = [new Score(), new Score()];
    const chosen = read.filter(({ half }) => part === 'all' || half === part);
    for (const { truth, values } of chosen) {
      const [amount, code] = ['price', 'sku'].map((name) => values.find(({ attribute }) => attribute === name));
      price.add(
        Number(truth.price?.some((one) => Number(one) === Number(amount?.normal)) ?? 0),
        Number(!!amount),
        Number(!!truth.price),
      );
      sku.add(Number(truth.sku?.some((one) => one === code?.text) ?? 0), Number(!!code), Number(!!truth.sku));
    }
    console.log(`${method}, ${part} (${chosen.length}): price ${price}, SKU ${sku}`);
  }
}
