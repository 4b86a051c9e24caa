/**
 * Attribute F1 on book pages, with ten known books of one site, on that site and on the others.
 *
 *     npx tsx bench/entities/swde.ts SWDE [--unnamed] [--rounds N] [--untrained] [--pages N]
 *
 * `--unnamed` calls the attributes a0 to a4, so that no label, class or property is known for them.
 */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { openEntities } from '../../jobs/entities/entity-file.js';
import { EntityReader } from '../../learn/entities/reader.js';
import { EntityTrainer } from '../../learn/entities/trainer.js';
import { outlineOf } from '../../page/entities/outline.js';
import { readValue } from '../../page/entities/values.js';
import { treeOf } from '../../page/tree.js';
import { ATTRIBUTES, FIRST_HELD_OUT, KNOWN, NAMES, readBooks } from './books.js';
import { Score } from './score.js';

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: {
    unnamed: { type: 'boolean' },
    untrained: { type: 'boolean' },
    rounds: { type: 'string' },
    pages: { type: 'string', default: '400' },
  },
});
const books = readBooks(positionals[0])
  .filter(({ number }) => number < Number(options.pages))
  .map((book) => ({ ...book, outline: outlineOf(treeOf(readFileSync(book.path)), '', []) }));
const sites = [...new Set(books.map(({ site }) => site))];
const byAttribute = (valueOf: (name: (typeof NAMES)[number]) => unknown) =>
  Object.fromEntries(NAMES.map((name, at) => [options.unnamed ? `a${at}` : name, valueOf(name)]));

for (const teacher of sites) {
  const known = books.filter(({ site, number }) => site === teacher && number < KNOWN);
  const book = {
    attributes: byAttribute((name) => ATTRIBUTES[name]),
    known: known.map(({ truth }) => byAttribute((name) => truth[name])),
  };
  const { model } = await openEntities({ types: { book } });
  const [{ type }] = model;
  const trainer = new EntityTrainer([type]);
  if (!options.untrained) for (const { outline } of books) trainer.show(outline);
  const reader = new EntityReader(trainer.train(options.rounds ? Number(options.rounds) : undefined));

  for (const site of sites) {
    const [whole, heldOut] = [NAMES.map(() => new Score()), NAMES.map(() => new Score())];
    const unknown = books.filter(
      (one) => one.site === site && !known.some(({ truth }) => truth.isbn_13[0] === one.truth.isbn_13[0]),
    );
    for (const { outline, truth, number } of unknown) {
      const values = reader.mentionsIn(outline).flatMap((mention) => mention.values);
      for (const [at, attribute] of type.attributes.entries()) {
        const expected = new Set(truth[NAMES[at]].map((value) => readValue(attribute, value)?.normal));
        const said = values.filter((value) => value.attribute === attribute.name);
        const right = said.filter(({ normal }) => expected.has(normal)).length;
        for (const scores of number < FIRST_HELD_OUT ? [whole] : [whole, heldOut])
          scores[at].add(right, said.length, expected.size);
      }
    }
    const mean = (scores: Score[]) => (scores.reduce((sum, { f1 }) => sum + f1, 0) / scores.length).toFixed(3);
    const each = NAMES.map((name, at) => `${name} ${whole[at].f1.toFixed(3)}`).join(', ');
    console.log(
      `known on ${teacher}, read ${site} (${unknown.length}): F1 ${mean(whole)}, held out ${mean(heldOut)}; ${each}`,
    );
  }
}
