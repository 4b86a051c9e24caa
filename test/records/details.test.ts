import assert from 'node:assert/strict';
import { readPattern, writePattern } from '../../page/records/pattern.js';
import { MemoryShelf } from '../../store/shelf.js';
import { LEARNED, rulesOn } from '../../store/wrappers.js';
import { BIRDS, book, card, each, fieldsOf, page, reader } from './samples.js';

const books = (count) => Array.from({ length: count }, (_, at) => book(BIRDS[at % 8], at));

describe('detail pages', () => {
  it('infers a template with fixed, optional and repeated parts', async () => {
    const shelf = new MemoryShelf();
    const records = await reader({}, shelf)(...books(6));
    assert.ok(records.every(({ length }) => length === 1));
    assert.deepEqual(records[3][0].fields, {
      title: 'The Atlantic puffin, part 3',
      ISBN: '978000003',
      Pages: '103',
      Series: 'Volume 3',
      Language: 'English',
      blurb: `All about the Atlantic puffin.${'\nMore on it, 3.'.repeat(3)}`,
    });
    assert.equal(
      records[0][0].text,
      'The Emperor penguin, part 0\nISBN: 978000000\nPages: 100\nLanguage: English\nAll about the Emperor penguin.',
    );
    const [{ pattern }] = rulesOn(shelf, LEARNED, 'birds.test');
    assert.deepEqual(pattern, [
      'body',
      '  ul.top = Home',
      '  div.main',
      '    h1 {title}',
      '    ul',
      '      li [ISBN] {ISBN}',
      '      li [Pages] {Pages}',
      '      li? [Series] {Series}',
      '      li [Language] {Language}',
      '    div.blurb {blurb}',
      '  div.end = Made by the sea.',
    ]);
    assert.deepEqual(writePattern(readPattern(pattern)), pattern);
  });

  it('gives a line for each time that a group of parts repeats', async () => {
    const reviews = (at) =>
      each((bird, review) => `<h4>Reader ${review}</h4><div class="stars">${at + review} stars</div>`, 1 + at);
    const pages = BIRDS.slice(0, 4).map((bird, at) =>
      book(bird, at).replace('<div class="blurb">', `<div>${reviews(at)}</div>$&`),
    );
    const [{ fields }] = (await reader()(...pages))[2];
    assert.equal(fields.stars, '2 stars\n3 stars\n4 stars');
    assert.ok(Object.values(fields).includes('Reader 0\nReader 1\nReader 2'));
  });

  const layouts = {
    'header cells': (pairs) => `<table>${pairs.map(([name, value]) => `<tr><th>${name}<td>${value}`).join('')}</table>`,
    'plain cells': (pairs) => `<table>${pairs.map(([name, value]) => `<tr><td>${name}<td>${value}`).join('')}</table>`,
    'two to a row': (pairs) =>
      `<table>${pairs.map(([name, value], at) => `${at % 2 ? '' : '<tr>'}<td>${name}：<td>${value}`).join('')}</table>`,
    terms: (pairs) => `<dl>${pairs.map(([name, value]) => `<dt>${name}<dd>${value}`).join('')}</dl>`,
    'bold words': (pairs) => pairs.map(([name, value]) => `<b>${name}</b>: ${value}<br>`).join(''),
  };
  for (const [name, write] of Object.entries(layouts)) {
    it(`names fields from labels in ${name}, with a template and without`, async () => {
      const facts = (at) => [
        ['Length', `${at}0 m`],
        ['Flag', BIRDS[at]],
        ['Built', `199${at}`],
        ['船型', '货船'],
      ];
      const pages = [1, 2, 3].map((at) => page(`<h1>Vessel ${at}</h1>${write(facts(at))}`));
      const expected = { title: 'Vessel 1', ...Object.fromEntries(facts(1)) };
      assert.deepEqual(await fieldsOf(pages[0]), [expected]);
      assert.deepEqual((await reader()(...pages))[0][0].fields, expected);
    });
  }

  it('takes a label that the template has never seen, and no title with a colon for one', async () => {
    const read = reader();
    await read(...books(12).map((html) => html.replace(/<h1>(.*)<\/h1>/, '<div>$1</div>')));
    const [[{ fields }]] = await read(
      book('Skua', 2)
        .replace(/<h1>.*<\/h1>/, '<div>Skuas: a life</div>')
        .replace('<li>Language', '<li>Edition: Second<li>Language'),
    );
    assert.deepEqual([fields.title, fields.Edition, fields.Series], ['Skuas: a life', 'Second', undefined]);
  });

  it('is not misled by a list that every page has, nor takes a list page for a detail page', async () => {
    const pages = BIRDS.slice(0, 4).map((bird, at) =>
      book(`${bird} ${'of the south '.repeat(10 * at)}`, at).replace(
        '<div class="end">',
        `<div>${each(card, 24)}</div>$&`,
      ),
    );
    const records = await reader()(...pages, page(each(card, 5)));
    assert.deepEqual(
      records.map(({ length }) => length),
      [1, 1, 1, 1, 5],
    );
  });

  it('is not misled by a list of links beside a short page', async () => {
    const html = book('Skua', 1).replace(
      '<div class="end">',
      `<ul>${each((bird, at) => `<li><a href=/${at}>The life of the ${bird}</a>`)}</ul>$&`,
    );
    assert.deepEqual(
      (await fieldsOf(html)).map(({ ISBN }) => ISBN),
      ['978000001'],
    );
  });

  it('gives nothing for a page of prose', async () => {
    assert.deepEqual(
      await fieldsOf(page(each((bird) => `<p>${`The ${bird} spends most of its life far out at sea. `.repeat(4)}`))),
      [],
    );
  });
});
