import assert from 'node:assert/strict';
import { join } from 'node:path';
import { complete, crawl, entities } from 'dowser';
import { dowser } from '../support/command.js';
import { collect, fileWith, fixture, folderWith } from '../support/scratch.js';
import { serve } from '../support/site.js';
import { BOOK, book, isbn, page, VESSEL } from './samples.js';

/** Each attribute's believed values. */
const brief = ({ attributes }) =>
  Object.fromEntries(
    Object.entries(attributes).map(([name, { values }]) => [name, values.map(({ value }) => value).join('; ')]),
  );
const byName = (name) => (a, b) => a[name].localeCompare(b[name]);

describe('entities', () => {
  it('go from files to a search in two commands', async () => {
    const pages = [1, 20].map(book).flatMap(({ title, author, publisher, year, isbn }, at) => [
      [`${at}a.html`, page(title, `<p>ISBN: ${isbn}<p>Year: ${year}`)],
      [`${at}b.html`, page(title, `<p>By ${author}`)],
      [`${at}c.html`, page(title, `<p>Publisher: ${publisher}<p>Year: 1066`)],
    ]);
    const file = fileWith('books.json', JSON.stringify({ types: { book: { attributes: BOOK, key: 'isbn' } } }));
    const [inputs, dir, model] = [
      folderWith(Object.fromEntries(pages)),
      folderWith(),
      join(folderWith(), 'books.model'),
    ];

    const { lines, status, stderr } = await dowser(
      'entities',
      file,
      inputs,
      '--dir',
      dir,
      '--out',
      model,
      '--threads',
      '1',
    );
    assert.equal(status, 0, stderr);
    const found = lines.map(brief).sort(byName('isbn'));
    assert.deepEqual(
      found.map(({ year, ...rest }) => ({ ...rest, year: Boolean(year) })),
      [1, 20].map((number) => ({ ...book(number), year: true })),
    );
    const { publisher, year } = lines.find((entity) => brief(entity).isbn === isbn(1)).attributes;
    assert.match(publisher.values[0].sources[0].url, /^file:.*\/0c\.html$/);
    assert.deepEqual([...year.values, ...year.conflicts].map(({ value }) => value).sort(), ['1066', '1991']);

    const hits = await dowser('search', '--type', 'book', 'publisher:puffling', '--dir', dir, '--json');
    assert.deepEqual(
      hits.lines.map((hit) => brief(hit).title),
      [book(20).title],
    );
    assert.deepEqual((await complete({ dir })).book, { entities: 2, incomplete: 0, added: 0, rounds: 1 });
    assert.deepEqual(
      (await collect(entities({ entities: model, inputs, threads: 1 }))).map(brief).sort(byName('isbn')),
      found,
    );
  });

  it('are completed in a crawl, from page to page, until nothing is added', async () => {
    const pages = {
      '/register': page('Grey Tern', '<p>IMO: 9074729'),
      // Only the hull number, which the name leads to, leads here.
      '/survey': '<p>Hull: H-770<p>Depth: 12 m',
      '/essay': page(
        'Three ships',
        '<p>The Grey Tern has a length of 120 m. The Grey Tern II has a length of 300 m. Unlike the Grey Tern, the Wren has a length of 9 m.',
      ),
      '/yards': page(
        '建造记录',
        '<table><tr><th>船名<th>建造厂<th>船体号<tr><td>海燕号<td>东海重工<td>H-512<tr><td>Grey Tern<td>江南船厂<td>H-770</table>',
      ),
    };
    const site = await serve({
      ...pages,
      '/': page(
        'Home',
        Object.keys(pages)
          .map((path) => `<a href="${path}">more</a>`)
          .join(' '),
      ),
    });
    const attributes = { ...VESSEL, hull: { type: 'identifier', labels: '船体号' } };
    const [dir, types] = [folderWith(), { types: { vessel: { attributes, key: 'imo' } } }];
    await crawl({
      seeds: [site.url],
      dir,
      model: fixture('penguins.mjs'),
      minRelevance: 0,
      delay: 0,
      threads: 1,
      entities: types,
    });

    const exported = await dowser('export', '--type', 'vessel', '--dir', dir);
    const whole = { builder: '江南船厂', depth: '12', hull: 'H-770', imo: '9074729', length: '120', name: 'Grey Tern' };
    assert.deepEqual(exported.lines.map(brief), [whole]);
    assert.equal(exported.lines[0].attributes.length.values[0].sources[0].url, `${site.url}/essay`);
    assert.deepEqual((await collect(entities({ entities: types, dir, threads: 1 }))).map(brief), [whole]);
  });

  it('take nothing from a page that could be about either of two namesakes', async () => {
    const inputs = folderWith({
      'a.html': page('Emma', `<p>ISBN: ${isbn(1)}`),
      'b.txt': `Emma\nISBN: ${isbn(2)}`,
      'c.html': page('Emma', '<p>Publisher: Heron Press'),
    });
    const found = await collect(
      entities({ entities: { types: { book: { attributes: BOOK, key: 'isbn' } } }, inputs, threads: 1 }),
    );
    assert.deepEqual(
      found.map(brief).sort(byName('isbn')),
      [1, 2].map((number) => ({ title: 'Emma', isbn: isbn(number) })),
    );
  });
});
