import assert from 'node:assert/strict';
import { parseWrapper } from '../../page/records/wrapper-checks.js';
import { MemoryShelf } from '../../store/shelf.js';
import { LEARNED, putCorrections, rulesOn } from '../../store/wrappers.js';
import { BIRDS, book, card, each, fieldsOf, page, reader } from './samples.js';

const NAME = 'birds.test.json';
const storedOn = (shelf) => Buffer.from(shelf.get(LEARNED, NAME)).toString();
const edit = (shelf, from, to) => shelf.put(LEARNED, NAME, storedOn(shelf).replace(from, to));
const books = (write) => Array.from({ length: 12 }, (_, at) => write(BIRDS[at % 8], at));
const redesigned = (bird, at) =>
  book(bird, at, `<table><tr><th>Code<td>C${at}<tr><th>Weight<td>${at} kg<tr><th>Cover<td>${bird}</table>`);

async function shelfThatSaw(...pages) {
  const shelf = new MemoryShelf();
  await reader({}, shelf)(...pages);
  return shelf;
}

describe('wrappers', () => {
  it('are reused by a later run, on a single record and a single page, and not written again', async () => {
    const shelf = await shelfThatSaw(page(each(card)), ...books(book));
    const stamp = shelf.stamp(LEARNED, NAME);
    const [[last], [detail]] = await reader({}, shelf)(page(card('Skua', 9)), book('Skua', 20));
    assert.deepEqual([last.fields.price, detail.fields.blurb], ['$19', 'All about the Skua.']);
    assert.equal(shelf.stamp(LEARNED, NAME), stamp);
    assert.deepEqual(await fieldsOf(page(card('Skua', 9))), []);
  });

  it('do not take the table that lays a page out for a record', async () => {
    const row = (cells) => `<table><tr><td><a href="/x">${cells[0]}</a><td>${cells[1]}</table>`;
    const shelf = await shelfThatSaw(page(each((bird) => row([bird, `Where the ${bird} nests.`]))));
    const banner = row(['Home', 'Welcome to the shop. '.repeat(12)]);
    assert.equal((await reader({}, shelf)(page(`${banner}<div>${each(card)}</div>`)))[0].length, 8);
  });

  it('gain a column, and keep the names of the others', async () => {
    const shelf = await shelfThatSaw(page(each(card)));
    const [[{ fields }]] = await reader({}, shelf)(page(each(card).replaceAll('<span', '<div>Rare</div><span')));
    assert.deepEqual([fields.text, fields['text 2']], ['A print of the Emperor penguin, drawn from life.', 'Rare']);
    assert.equal(rulesOn(shelf, LEARNED, 'birds.test').length, 1);
  });

  it('are learned again when the site changes', async () => {
    const shelf = await shelfThatSaw(page(each(card)), ...books(book));
    const table = `<table><tr><th>Bird<th>Cost<th>Size${each((bird, at) => `<tr><td>${bird}<td>$${at}<td>A4`)}</table>`;
    await reader({}, shelf)(page(table), ...books(redesigned));
    const [[row], [detail]] = await reader({}, shelf)(
      page('<table><tr><th>Bird<th>Cost<th>Size<tr><td>Skua<td>$5<td>A3</table>'),
      redesigned('Skua', 20),
    );
    assert.deepEqual(row.fields, { Bird: 'Skua', Cost: '$5', Size: 'A3' });
    assert.deepEqual([detail.fields.Code, detail.fields.blurb], ['C20', 'All about the Skua.']);
  });

  it('are learned again when only one field moves', async () => {
    const read = reader({}, await shelfThatSaw(...books(book)));
    const summaries = [];
    for (const html of books(book))
      summaries.push(
        (await read(html.replace('<div class="blurb">', '<section class="summary">')))[0][0].fields.summary,
      );
    assert.equal(summaries[0], undefined);
    assert.ok(summaries.slice(5).every((summary) => summary.startsWith('All about the')));
  });

  it('follow an edit at once, and keep it through all later learning', async () => {
    const shelf = new MemoryShelf();
    const read = reader({}, shelf);
    await read(page(each(card)), ...books(book).slice(0, 3));
    await edit(shelf, '{price}', '{cost}');
    await edit(shelf, ' {blurb}', '');
    const edited = rulesOn(shelf, LEARNED, 'birds.test');
    const [[row], [detail]] = await read(page(each(card).replaceAll('<span', '<div>Rare</div><span')), ...books(book));
    assert.deepEqual(
      [row.fields.cost, row.fields.price, detail.fields.Pages, detail.fields.blurb],
      ['$10', undefined, '100', undefined],
    );
    await read(
      ...books(redesigned),
      ...Array.from({ length: 30 }, (_, at) => page(`<div class="${'x'.repeat(at + 1)}">${each(card)}</div>`)),
    );
    const rules = rulesOn(shelf, LEARNED, 'birds.test');
    assert.deepEqual(rules.slice(0, 2), edited);
    assert.ok(rules.length > 20 && rules.length < 30);
  });

  it('keep what two threads learn', async () => {
    const shelf = new MemoryShelf();
    const [one, other] = [reader({}, shelf), reader({}, shelf)];
    await Promise.all([one(page(each(card))), other(...books(book))]);
    assert.deepEqual(
      rulesOn(shelf, LEARNED, 'birds.test')
        .map(({ kind }) => kind)
        .sort(),
      ['detail', 'list'],
    );
  });

  it('leave a file with a slip in it alone, and say so once', async () => {
    const shelf = await shelfThatSaw(page(each(card)));
    await edit(shelf, '{price}', '{price');
    const [damaged, said, { error }] = [storedOn(shelf), [], console];
    console.error = (message) => said.push(message);
    try {
      const read = reader({}, shelf);
      for (const html of [page(each(card)), page(`<p>${each(card)}`)]) assert.equal((await read(html))[0].length, 8);
    } finally {
      console.error = error;
    }
    assert.equal(storedOn(shelf), damaged);
    assert.equal(said.length, 1);
    assert.match(said[0], /wrappers\/birds.test.json .*rules\[0\].pattern.*\{price"/);
  });

  it('say what is wrong with a correction', () => {
    const refusal = (wrapper) => () => parseWrapper(JSON.stringify(wrapper), 'mine.json');
    assert.throws(refusal({ version: 2, rules: [] }), /mine.json .*newer Dowser/);
    assert.throws(refusal({ rules: [{ kind: 'marked', record: 'li' }] }), /rules\[0\].*"record"/);
    assert.throws(refusal({ rules: [{ kind: 'marked', records: 'li[' }] }), /rules\[0\].records/);
  });
});

describe('regions that are marked by selectors', () => {
  const html = page(each(card));

  it('give the fields that are named, or else aligned ones', async () => {
    const fields = { name: 'h3', link: 'a@href', kind: '@class' };
    assert.deepEqual((await fieldsOf(html, { marks: { records: '.card', fields } }))[1], {
      name: 'Wandering albatross print',
      link: 'http://birds.test/bird/1',
      kind: 'card',
    });
    assert.deepEqual(await fieldsOf(html, { marks: { records: '.card:first', ignore: 'p, h3' } }), [{ price: '$10' }]);
    assert.deepEqual(await fieldsOf(book('Skua', 1), { marks: { fields: { name: 'h1' } } }), [
      { name: 'The Skua, part 1' },
    ]);
    assert.deepEqual(await fieldsOf(html, { marks: { records: '.absent' } }), []);
  });

  it('confine the search', async () => {
    assert.equal((await fieldsOf(html, { marks: { within: '.top' } })).length, 6);
  });

  it('hold for their site and addresses, and leave other pages to be learned', async () => {
    const shelf = new MemoryShelf();
    const rules = [
      { kind: 'marked', name: 'news', urls: '/news/', records: 'li' },
      { kind: 'marked', name: 'prints', records: '.card' },
    ];
    await putCorrections(shelf, { site: 'birds.test', rules });
    await putCorrections(shelf, { site: 'other.test', rules: [{ kind: 'marked', name: 'other', records: 'li' }] });
    const records = await reader({}, shelf)(html, book('Skua', 1));
    assert.deepEqual(
      records.map((some) => [...new Set(some.map(({ region }) => region))]),
      [['prints'], ['detail']],
    );
  });
});
