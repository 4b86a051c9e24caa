/**
 * How much completion recovers when each book's attributes are split over three pages.
 *
 *     npx tsx bench/entities/completion.ts SWDE [BOOKS-A-SITE]
 *
 * Each real page is written three times. All keep the title, and each of the other four attributes is left on just
 * one of them, by lot. The key is the ISBN, so grouping alone finds only the page that has it.
 */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
// The built library, whose threads need no loader.
import { entities } from 'dowser';
import { isText, type AnyNode } from 'domhandler';

import { openEntities } from '../../jobs/entities/entity-file.js';
import { inScratchFolder } from '../../jobs/scratch.js';
import { seededRandom, shuffled } from '../../learn/random.js';
import { anyOf } from '../../page/entities/fold.js';
import { readValue } from '../../page/entities/values.js';
import { treeOf } from '../../page/tree.js';
import type { Entity } from '../../schemas/entities.js';
import { ATTRIBUTES, FIRST_HELD_OUT, KNOWN, NAMES, readBooks, type Book, type Name } from './books.js';
import { Score } from './score.js';

const [folder, most = '400'] = process.argv.slice(2);
const all = readBooks(folder).filter(({ number }) => number < Number(most));
const SPLIT = NAMES.filter((name) => name !== 'title');
const random = seededRandom(1);

function without({ path, truth }: Book, names: readonly Name[]): string {
  const $ = load(treeOf(readFileSync(path)));
  $('base, meta, script, link').remove();
  const values = anyOf(names.flatMap((name) => truth[name]));
  const pattern = new RegExp(names.includes('isbn_13') ? `${values}|\\b(978)?\\d{9}[\\dX]\\b` : values, 'gi');
  $('*')
    .contents()
    .each(
      (_, node: AnyNode) => void (isText(node) && (node.data = node.data.replace(/\s+/g, ' ').replace(pattern, ''))),
    );
  return $.html();
}

for (const site of new Set(all.map((book) => book.site))) {
  const books = all.filter((book) => book.site === site);
  const known = books.slice(0, KNOWN).map(({ truth }) => truth);
  const source = { types: { book: { attributes: ATTRIBUTES, key: 'isbn_13', known } } };
  const [{ type }] = (await openEntities(source)).model;
  const normalsOf = ({ truth }: Book, name: Name) =>
    truth[name].map((value) => readValue(type.attributes[NAMES.indexOf(name)], value)?.normal);
  /** The attributes that are not on the page with the ISBN. */
  const elsewhere = new Map<Book, Name[]>();
  const byIsbn = new Map<string | undefined, Entity>();

  await inScratchFolder(async (scratch) => {
    mkdirSync(join(scratch, 'pages'));
    for (const book of books) {
      const lots = shuffled(SPLIT, random);
      const shares = [0, 1, 2].map((page) => lots.filter((_, at) => at % 3 === page));
      elsewhere.set(book, shares.filter((share) => !share.includes('isbn_13')).flat());
      for (const [page, share] of shares.entries()) {
        writeFileSync(
          join(scratch, 'pages', `${book.number}-${page}.html`),
          without(
            book,
            SPLIT.filter((name) => !share.includes(name)),
          ),
        );
      }
    }
    for await (const entity of entities({ entities: source, inputs: join(scratch, 'pages'), onNews: console.error })) {
      byIsbn.set(entity.attributes.isbn_13?.values[0].normal, entity);
    }
  });

  const [whole, heldOut] = [new Score(), new Score()];
  for (const book of books.slice(KNOWN)) {
    const entity = byIsbn.get(normalsOf(book, 'isbn_13')[0]);
    for (const name of elsewhere.get(book)!) {
      const [said, expected] = [entity?.attributes[name]?.values ?? [], normalsOf(book, name)];
      const right = said.filter(({ normal }) => expected.includes(normal)).length;
      for (const score of book.number < FIRST_HELD_OUT ? [whole] : [whole, heldOut])
        score.add(right, said.length, expected.length);
    }
  }
  console.log(
    `${site}, ${books.length - KNOWN} books, the ${whole.expected} values on other pages than the ISBN's: ${whole}; held out ${heldOut}`,
  );
}
