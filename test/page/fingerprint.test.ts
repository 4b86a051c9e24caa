import assert from 'node:assert/strict';
import fc from 'fast-check';
import { bandsOf, cosineOf, fingerprintOf, termCountsOf } from '../../page/fingerprint.js';
import { readDocument } from '../../page/read.js';
import { pageWith } from '../../schemas/page.js';
import { prose } from '../support/documents.js';

const plain = (text) => pageWith({ title: 'T', text });
const read = (title, body) => readDocument(Buffer.from(`<title>${title}</title>${body}`), 'http://a.test/').page;
const cosine = (a, b) => cosineOf(termCountsOf(a), termCountsOf(b));
const meet = (a, b) => bandsOf(fingerprintOf(a)).some((band) => bandsOf(fingerprintOf(b)).includes(band));

describe('the cosine of two texts', () => {
  it('is over the roots of the counts of their words, without stop words', () => {
    assert.equal(cosine('Seal seal seal seal, the gull', 'gull and seal').toFixed(6), (3 / Math.sqrt(10)).toFixed(6));
    assert.equal(cosine('the', 'seal'), 0);
  });

  it('tells Chinese texts of the same characters apart, but not the two scripts', () => {
    assert.ok(cosine('上海自来水来自山中', '中山水上来自海来自') < 0.5);
    assert.equal(cosine('急性減壓病需要治療', '急性减压病需要治疗'), 1);
  });
});

describe('fingerprints', () => {
  it('meet for a text with a thirtieth of its words changed, and not for another text', () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 60, max: 3000 }), (seed, length) => {
      const text = prose(seed, length);
      const edited = text.split(' ').map((word, at) => (at % 30 ? word : `new${word}`));
      assert.ok(meet(plain(text), plain(edited.join(' '))));
      assert.ok(!meet(plain(text), plain(prose(seed + 1, length))));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('are those that released indexes hold', () => {
    const texts = ['The penguins dived, and dived again.\nDepth\t535', '企鹅 emperor 在南极潜水'];
    assert.deepEqual(
      texts.map((text) => fingerprintOf(plain(text)).slice(0, 17)),
      ['7alm442c qd60015n', 'rpqjkeu4 4986f5e1'],
    );
  });

  it('depend on nothing but their own page', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab 1-.\t\n减😀\0'), maxLength: 60 });
    const property = fc.property(text, text, (one, other) => {
      const [before, , after] = [one, other.repeat(20), one].map((each) => fingerprintOf(plain(each)));
      assert.equal(after, before);
      assert.match(before, /^([\da-v]{8}( [\da-v]{8}){19})?$/);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('part tables that differ in one number, marked up or typed', () => {
    const rows = (last) => [
      ...Array.from({ length: 11 }, (_, at) => [prose(at, 2), `${(at * 37) % 50}.5`]),
      ['hook', last],
    ];
    const layouts = [
      (cells) => `<table><tr><th>Item<th>Price${cells.map(([a, b]) => `<tr><td>${a}<td>${b}`).join('')}</table>`,
      (cells) => `<pre>${cells.map((row) => row.join('   ')).join('\n')}</pre>`,
    ];
    for (const layout of layouts) {
      const page = (last, more = '') =>
        read('Prices', `<article><p>${prose(1)}.${more}</p>${layout(rows(last))}</article>`);
      assert.ok(meet(page('1.5'), page('1.5', ' Visitors: 1234')));
      for (const other of ['1.6', '15', '-1.5']) assert.ok(!meet(page('1.5'), page(other)), other);
    }
  });

  it('pass over a time stamp, and the numbers of a list', () => {
    const page = (items, time) =>
      plain(`${prose(1)}\n${Array.from({ length: items }, (_, at) => `Part ${at + 1}\n`).join('')}${time}`);
    assert.ok(meet(page(20, '2024-06-01 10:00'), page(21, '2024-06-02 11:30')));
  });

  it("part pages that have only the site's boilerplate in common", () => {
    const menu = prose(1, 80).replace(/\w+/g, '<a href="/$&">$&</a>');
    const page = (title, main) =>
      read(title, `<nav>${menu}</nav><main>${main}</main><footer>Copyright Example, Inc.</footer>`);
    assert.ok(!meet(page('Gulls', `<p>${prose(2, 20)}.</p>`), page('Gulls', `<p>${prose(3, 20)}.</p>`)));
    assert.ok(!meet(page('Photo 1', '<img src=1.jpg>'), page('Photo 2', '<img src=2.jpg>')));
  });
});
