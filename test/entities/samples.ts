/** Invented books and vessels. */
import { openEntities } from '../../jobs/entities/entity-file.js';
import { EntityReader } from '../../learn/entities/reader.js';
import { EntityTrainer } from '../../learn/entities/trainer.js';
import { outlineOf } from '../../page/entities/outline.js';
import { treeOf } from '../../page/tree.js';

export const BOOK = { title: 'text', author: { many: true }, publisher: 'text', year: 'date', isbn: 'isbn' };
export const VESSEL = {
  name: 'text',
  imo: 'imo',
  length: { type: 'number', unit: 'm' },
  depth: { type: 'number', unit: 'm' },
  builder: { labels: ['built by', '建造厂'] },
};

export function isbn(number) {
  const stem = `9790000${String(number).padStart(5, '0')}`;
  return stem + ((10 - ([...stem].reduce((sum, digit, at) => sum + digit * (at % 2 ? 3 : 1), 0) % 10)) % 10);
}

const pick = (words, number) => words.split(',')[number % words.split(',').length];

export const book = (number) => ({
  title: `${pick('The Salt,A Winter,Glass,The Last,Paper', number)} ${pick('Road,Orchard,Harbour,Lantern,Bridge,Garden,Tide', number)}`,
  author: `${pick('Ada,Ben,Cora,Dev,Eli,Fay,Gus', number)} ${pick('Thorn,Okoro,Vale,Marsh', number)}`,
  publisher: pick('Heron Press,Tern Books,Puffling & Sons', number),
  year: String(1990 + number),
  isbn: isbn(number),
});

export const page = (title, body, head = '') =>
  `<!doctype html><title>${title} | Example</title>${head}<nav><a href="/">Home</a> <a href="/all">Author</a></nav><h1>${title}</h1>${body}`;

/** A function that gives each mention in a page as its values by attribute, after learning from `pages`. */
export async function readerOf(type, pages = [], rounds = undefined) {
  const types = (await openEntities({ types: type })).model.map((one) => one.type);
  const trainer = new EntityTrainer(types);
  for (const [url, html] of pages) trainer.show(outlineOf(treeOf(html), url, types));
  const reader = new EntityReader(trainer.train(rounds));
  return (html, url = 'http://shop.test/') =>
    reader.read(treeOf(html), url).map(({ values }) => {
      const shown = {};
      for (const { attribute, kind, text, normal, unit } of values) {
        const one = kind === 'text' || kind === 'identifier' ? text : `${normal} ${unit}`.trim();
        shown[attribute] = Object.hasOwn(shown, attribute) ? [shown[attribute], one].sort().join('; ') : one;
      }
      return shown;
    });
}
