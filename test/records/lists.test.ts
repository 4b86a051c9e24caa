import assert from 'node:assert/strict';
import fc from 'fast-check';
import { bodyOf } from '../../page/records/head.js';
import { align, similarity } from '../../page/records/matching.js';
import { outlineOf } from '../../page/records/outline.js';
import { treeOf } from '../../page/tree.js';
import { BIRDS, card, each, fieldsOf, page, reader, recordsOf } from './samples.js';

const outline = (html) => outlineOf(bodyOf(treeOf(html)));

const { markup } = fc.letrec((tie) => ({
  markup: fc
    .array(
      fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('word', 'Size: 12', '价格：', '<br>', '<img src=i>', '{a} [b] = c', ' | '),
        tie('element'),
      ),
      { maxLength: 5 },
    )
    .map((parts) => parts.join('')),
  element: fc
    .tuple(
      fc.constantFrom('div', 'p class=a', 'a href=/x', 'li', 'b', 'table><td', 'td', 'tr><th', 'dt', 'dd', 'x.y?'),
      tie('markup'),
      fc.integer({ min: 1, max: 3 }),
    )
    .map(([tag, inside, times]) => `<${tag}>${inside}</${tag.split(/[ >]/)[0]}>`.repeat(times)),
}));

describe('simple tree matching', () => {
  it('scores from 0 to 1, and a tree against itself 1', () => {
    const isBounded = fc.property(markup, markup, (a, b) => {
      const score = similarity(outline(a), outline(b));
      return score >= 0 && score <= 1 + 1e-9 && similarity(outline(a), outline(a)) === 1;
    });
    fc.assert(isBounded, { seed: 1, numRuns: 50 });
  });

  it('pairs as many siblings as the longest common subsequence has, in order', () => {
    const tags = fc.array(fc.constantFrom('p', 'div', 'h4'), { maxLength: 7 });
    const longest = (a, b) =>
      a.length && b.length
        ? a[0] === b[0]
          ? 1 + longest(a.slice(1), b.slice(1))
          : Math.max(longest(a.slice(1), b), longest(a, b.slice(1)))
        : 0;
    const siblings = (names) => outline(names.map((name) => `<${name}>x</${name}>`).join('')).children;
    const isBest = fc.property(tags, tags, (a, b) => {
      const partners = align(siblings(a), siblings(b));
      const paired = partners.filter((partner) => partner >= 0);
      assert.equal(paired.length, longest(a, b));
      assert.ok(paired.every((partner, at) => at === 0 || partner > paired[at - 1]));
      assert.ok(partners.every((partner, at) => partner < 0 || a[partner] === b[at]));
    });
    fc.assert(isBest, { seed: 1 });
  });
});

describe('list pages', () => {
  it('gives the records and not the menu, with fields in columns', async () => {
    const records = await recordsOf(page(each(card)));
    assert.equal(records.length, 8);
    assert.equal(records[2].text, 'Arctic tern print\n$12\nA print of the Arctic tern, drawn from life.');
    assert.deepEqual(records[2].fields, {
      title: 'Arctic tern print',
      url: 'http://birds.test/bird/2',
      price: '$12',
      text: 'A print of the Arctic tern, drawn from life.',
    });
  });

  const link = (bird, at) => `<a href="/${at}">The ${bird} at sea</a>`;
  const note = (bird) => `Where the ${bird} nests and feeds.`;
  const layouts = {
    'terms and descriptions': `<dl>${each((bird, at) => `<dt>${link(bird, at)}<dd>${note(bird)}`)}</dl>`,
    'two rows each': `<table>${each((bird, at) => `<tr><td>${link(bird, at)}<tr><td>${note(bird)}<tr><td>&nbsp;`)}</table>`,
    'lines of text': `Results<br><br>${each((bird, at) => `${link(bird, at)}<br>${note(bird)}<br><br>`)}<a href=/2>Next</a>`,
    'unclosed fonts': each((bird, at) => `<font size=2><p>${link(bird, at)}<br><font color=red>${note(bird)}`),
    'a grid whose last row has one': `<table>${each((bird, at) => `${at % 7 === 0 || at === 4 ? '<tr>' : ''}<td>${link(bird, at)}<p>${note(bird)}`)}</table>`,
    'groups under headings': each(
      (bird, at) => `${at % 3 ? '' : '</ul><h2>Family</h2><ul>'}<li>${link(bird, at)}<p>${note(bird)}`,
    ),
    'striped rows': each(
      (bird, at) => `<div class="${at % 2 ? 'odd' : 'even'}">${link(bird, at)}<p>${note(bird)}</div>`,
    ),
    'stressed words': each((bird, at) => `<li>${link(bird, at)}<p>${note(at % 2 ? `<b>${bird}</b>` : bird)}</li>`),
  };
  for (const [name, html] of Object.entries(layouts)) {
    it(`finds records laid out as ${name}`, async () => {
      const expected = BIRDS.map((bird, at) => ({
        title: `The ${bird} at sea`,
        url: `http://birds.test/${at}`,
        text: note(bird),
      }));
      assert.deepEqual(await fieldsOf(page(html)), expected);
    });
  }

  it('keeps columns straight around optional and repeated parts', async () => {
    const row = (bird, at) =>
      `<li>${at % 3 ? '' : '<span class="badge">New</span>'}${link(bird, at)}<span class="price">$${at}</span><div>${'<a class="tag" href="#">sea</a>, '.repeat(1 + (at % 3))}</div>`;
    const fields = await fieldsOf(page(`<ul>${each(row)}</ul>`));
    assert.deepEqual(
      fields.map(({ price }) => price),
      BIRDS.map((_, at) => `$${at}`),
    );
    assert.deepEqual(
      fields.slice(0, 3).map(({ badge, tag }) => [badge, tag]),
      [
        ['New', 'sea'],
        [undefined, 'sea\nsea'],
        [undefined, 'sea\nsea\nsea'],
      ],
    );
  });

  for (const header of [
    '<thead><tr><th>Bird<th>Pairs<th>Note</thead>',
    '<tr><th>Bird<th>Pairs<th>Note',
    '<tr><td>Bird<td>Pairs<td>Note',
  ]) {
    it(`names columns by the header ${header}`, async () => {
      const fields = await fieldsOf(
        page(
          `<table>${header}${each((bird, at) => `<tr><td>${bird}<td>${at}00<td>${at === 1 ? '' : 'rare'}`)}</table>`,
        ),
      );
      assert.equal(fields.length, 8);
      assert.deepEqual(fields.slice(1, 3), [
        { Bird: BIRDS[1], Pairs: '100' },
        { Bird: BIRDS[2], Pairs: '200', Note: 'rare' },
      ]);
    });
  }

  it('takes names and prices for a list, and not for one thing’s attributes', async () => {
    const fields = await fieldsOf(page(`<table>${each((bird, at) => `<tr><td>${bird}<td>$${at}`)}</table>`));
    assert.deepEqual(
      fields,
      BIRDS.map((text, at) => ({ text, price: `$${at}` })),
    );
  });

  it('names fields by the labels that recur, however many share a line', async () => {
    const row = (bird, at) =>
      `<li>${link(bird, at)}<p>联系电话：0${at}\u3000产 地：山东${at % 2 ? `\u3000数量：${at}吨` : ''}<p>${bird}: a bird`;
    const [, { title, url, ...rest }] = await fieldsOf(page(`<ul>${each(row)}</ul>`));
    assert.ok(title && url);
    assert.deepEqual(rest, { 联系电话: '01', 产地: '山东', 数量: '1吨', text: `${BIRDS[1]}: a bird` });
  });

  it('prunes what has none of the domain’s words, by whole words in any form', async () => {
    const html = page(
      `<ul>${['供應蘋果', '供应链会议', 'Penguins for sale', 'Sale of bread'].map((text, at) => `<li><a href=/${at}>${text}</a><p>no word here`).join('')}</ul>${each(card, 1)}`,
    );
    const records = await recordsOf(html, { words: ['供应', 'penguin for sale'] });
    assert.deepEqual(
      records.map(({ text }) => text),
      ['供應蘋果', 'Penguins for sale'],
    );
    assert.deepEqual(Object.values(records[0].fields), ['供應蘋果', 'http://birds.test/0']);
  });

  it('words a link that is only an image by its alt text, unless the record says that already', async () => {
    const row = (bird, at) =>
      `<li><a href=/${at}><img src=${at}.png alt="Photo"></a>${link(bird, at)}<a href=/buy/${at}><img src=buy.png alt=Buy></a>`;
    const [{ text, fields }] = await recordsOf(page(`<ul>${each(row)}</ul>`));
    assert.deepEqual([text, fields.image], ['The Emperor penguin at sea Buy', 'http://birds.test/shop/0.png']);
  });

  it('gives every repeated region on request', async () => {
    const records = await recordsOf(page(each(card)), { allRegions: true });
    assert.deepEqual([records.length, new Set(records.map(({ region }) => region)).size], [14, 2]);
  });

  it('reads each of 10,000 rows, and a part that only one has', async () => {
    const fields = await fieldsOf(
      page(
        each(
          (bird, at) => card(bird, at).replace('<p>', at === 7777 ? '<em class="stock">Last</em><p>' : '<p>'),
          10_000,
        ),
      ),
    );
    assert.ok(fields.length === 10_000 && fields.every(({ price }, at) => price === `$${at + 10}`));
    assert.equal(fields[7777].stock, 'Last');
  });

  it('reads any markup, and always in the same way', async () => {
    const isSteady = fc.asyncProperty(markup, markup, async (a, b) => {
      const pages = [a, b, a + b, `<ul><li>${a}<li>${b}<li>${a}</ul>`];
      assert.deepEqual(await reader()(...pages), await reader()(...pages));
    });
    await fc.assert(isSteady, { seed: 1, numRuns: 40 });
  });
});
