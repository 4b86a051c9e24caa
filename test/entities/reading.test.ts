import assert from 'node:assert/strict';
import { BOOK, isbn, page, readerOf, VESSEL } from './samples.js';

const PRODUCT = { name: 'text', price: 'money', sku: 'identifier' };
const jsonLd = (text) => `<script type="application/ld+json">${text}</script>`;

describe('reading a page with no training', () => {
  const tide = {
    title: 'The Tide',
    author: 'Ada Thorn; Nora B. Vale',
    publisher: 'Heron Press',
    year: '2004',
    isbn: isbn(1),
  };
  const fields = [
    ['Authors', 'Ada Thorn and Nora B. Vale'],
    ['Publisher', 'Heron Press'],
    ['Year', '2004'],
    ['ISBN-13', isbn(1)],
  ];
  it('reads an attribute that is named as a member of every object', async () => {
    const read = await readerOf({ car: { attributes: { name: 'text', constructor: 'text' } } });
    assert.deepEqual(read(page('Swift', '<p>Constructor: Heron Works')), [
      { name: 'Swift', constructor: 'Heron Works' },
    ]);
  });

  const each = (write) => fields.map(([label, value]) => write(label, value)).join('');

  for (const [layout, body] of Object.entries({
    'a table': `<table>${each((label, value) => `<tr><td>${label}<td>${value}`)}</table>`,
    'a table with one row of values': `<table><tr>${each((label) => `<th>${label}`)}<tr>${each((_, value) => `<td>${value}`)}</table>`,
    'a definition list': `<dl>${each((label, value) => `<dt>${label}<dd>${value}`)}</dl>`,
    'pairs of blocks': each((label, value) => `<div><div>${label}</div><div>${value}</div></div>`),
    'one line': `<p>${each((label, value) => `${label}: ${value} | `)}`,
    'bold labels': `<p>${each((label, value) => `<b>${label}</b> ${value}<br>`)}`,
    'a citation': `<p>Authors: Ada Thorn; Nora B. Vale<p>Publisher: Heron Press; 2nd edition (2004)<p>ISBN: ${isbn(1)}`,
    'a byline and classes': `<p>by <a href="/a">Ada Thorn</a>, <a href="/b">Nora B. Vale</a> (Author)<p class="book-publisher">Heron Press<p class="year">2004<p>${isbn(1)}`,
  })) {
    it(`finds the values in ${layout}`, async () => {
      const read = await readerOf({ book: { attributes: BOOK } });
      assert.deepEqual(read(page('The Tide', body)), [tide]);
    });
  }

  it('reads Chinese labels, spaced or traditional', async () => {
    const read = await readerOf({
      图书: {
        attributes: {
          书名: 'text',
          作者: { many: true },
          出版社: 'text',
          出版时间: 'date',
          定价: 'money',
          ISBN: 'isbn',
        },
      },
    });
    const body = `<p>作\u3000\u3000者：林小舟、陈远 著<p>出版社：江海出版社 出版時間：2008年1月<p>定價：23.00元<p>ＩＳＢＮ：${isbn(2)}`;
    assert.deepEqual(read(page('潮汐：海边的故事', body)), [
      {
        书名: '潮汐：海边的故事',
        作者: '林小舟; 陈远',
        出版社: '江海出版社',
        出版时间: '2008-01',
        定价: '23 CNY',
        ISBN: isbn(2),
      },
    ]);
  });

  it('takes no value from the field after an empty one', async () => {
    const read = await readerOf({ book: { attributes: BOOK } });
    for (const body of [
      '<li>Publisher:<li>Format: Paperback',
      '<table><tr><td>Publisher<td><tr><td>Format<td>Paperback</table>',
      '<dl><dt>Publisher<dd><dt>Format<dd>Paperback</dl>',
    ]) {
      assert.deepEqual(
        read(page('The Tide', `${body}<p>ISBN ${isbn(1)}`)),
        [{ title: 'The Tide', isbn: isbn(1) }],
        body,
      );
    }
  });

  it('finds measures in sentences', async () => {
    const read = await readerOf({ vessel: { attributes: VESSEL } });
    const values = { length: '399.9 m', depth: '32.9 m', imo: '9074729' };
    assert.deepEqual(
      read(page('Grey Tern', '<p>She has a length of 1,312 ft and a depth of about 32.9 metres. IMO 9074729.')),
      [{ name: 'Grey Tern', ...values }],
    );
    assert.deepEqual(read(page('海燕号', '<p>该船总长约399.9米，型深32.9米，IMO编号9074729。')), [
      { name: '海燕号', ...values },
    ]);
  });

  it('gives each row of a list, in the unit of its column', async () => {
    const read = await readerOf({ vessel: { attributes: VESSEL } });
    const table =
      '<table><tr><td>Name<td>Length (ft)<td>Flag<td>Built by<tr><td>Grey Tern<td>100<td>Malta<td>North Yard<tr><td>Sea Wren<td>200<td>Peru<td></table>';
    assert.deepEqual(read(page('Our fleet', table)), [
      { name: 'Grey Tern', length: '30.48 m', builder: 'North Yard' },
      { name: 'Sea Wren', length: '60.96 m' },
    ]);
    const cards = [1, 2].map((number) => `<li><h3>Volume ${number}</h3><p>ISBN: ${isbn(number)}`).join('');
    const books = await readerOf({ book: { attributes: BOOK } });
    assert.deepEqual(
      books(page('New books', `<ul>${cards}</ul>`)),
      [1, 2].map((number) => ({ title: `Volume ${number}`, isbn: isbn(number) })),
    );
  });

  it('reads JSON-LD, microdata, RDFa and citation tags', async () => {
    const read = await readerOf({ book: { attributes: BOOK } });
    const graph =
      jsonLd(`{"@graph": [{"@type": "WebSite", "name": "Example"}, {"@id": "#p", "@type": "Organization", "name": "Heron Press"},
      {"@type": "Book", "name": "The\nTide", "author": [{"name": "Ada Thorn"}, "Nora B. Vale"], "publisher": {"@id": "#p"}, "datePublished": 2004, "workExample": {"isbn": "${isbn(1)}"},}]}`);
    const microdata = `<div itemscope itemtype="https://schema.org/Book"><i itemprop="name">The Tide</i><i itemprop="author" itemscope><i itemprop="name">Ada Thorn</i></i>
      <i itemprop="author">Nora B. Vale</i><i itemprop="publisher">Heron Press</i><meta itemprop="datePublished" content="2004"><meta itemprop="isbn" content="${isbn(1)}"></div>`;
    const rdfa = microdata
      .replaceAll('itemprop', 'property')
      .replace('itemscope itemtype', 'typeof')
      .replace('itemscope', 'typeof="Person"');
    const citation = [
      ['title', 'The Tide'],
      ['author', 'Ada Thorn'],
      ['author', 'Nora B. Vale'],
      ['publisher', 'Heron Press'],
      ['publication_date', '2004'],
      ['isbn', isbn(1)],
    ]
      .map(([name, content]) => `<meta name="citation_${name}" content="${content}">`)
      .join('');
    for (const markup of [graph, microdata, rdfa, citation])
      assert.deepEqual(read(`<title>Catalogue</title>${markup}`), [tide], markup);
  });

  it('gives the price that is asked, and the code that the reader sees', async () => {
    const read = await readerOf({ product: { attributes: PRODUCT } });
    const stale = jsonLd(
      '{"@type": "Product", "name": "Kettle", "sku": "9000001", "offers": {"price": "40", "priceCurrency": "GBP"}}',
    );
    const body =
      '<p>List price: £50<p><del>£40</del> <b class="price">£34<sup>99</sup></b><p>Delivery price: £3<p>Product code: 12-345';
    assert.deepEqual(read(page('Kettle', body, stale)), [{ name: 'Kettle', price: '34.99 GBP', sku: '12-345' }]);
  });

  it("follows the user's patterns and selectors, and what is required", async () => {
    const attributes = {
      hull: { type: 'identifier', patterns: '/hull/(\\w+)' },
      flag: { selectors: 'img.flag + i', required: true },
      call: { patterns: 'sign (\\w{4})' },
    };
    const read = await readerOf({ vessel: { attributes } });
    assert.deepEqual(read('<img class="flag"><i>Malta</i><p>Call sign HXRC, they say', 'http://fleet.test/hull/H12'), [
      { hull: 'H12', flag: 'Malta', call: 'HXRC' },
    ]);
    assert.deepEqual(read('<p>Call sign HXRC', 'http://fleet.test/hull/H12'), []);
  });

  it('sees no entity in a page that only has a heading, a byline or a date, or that lacks the key', async () => {
    const products = await readerOf({ product: { attributes: PRODUCT } });
    assert.deepEqual(products(page('About us', '<p>We opened in 1999.'), 'http://shop.test/news/123456'), []);
    const [books, keyed] = await Promise.all([[], 'isbn'].map((key) => readerOf({ book: { attributes: BOOK, key } })));
    assert.deepEqual(books(page('Our news', '<p>By Ada Thorn<p>Date: 2020-01-01')), []);
    assert.deepEqual(
      [books, keyed].map((read) => read(page('Emma', '<p>Publisher: Heron Press')).length),
      [1, 0],
    );
  });

  it('takes broken and deep markup in its stride', async () => {
    const read = await readerOf({ book: { attributes: BOOK } });
    const head =
      jsonLd('{"@type": "Book", ') +
      jsonLd(`{"a":${'['.repeat(2000)}${']'.repeat(2000)}}`) +
      jsonLd('{"@id": "a", "@type": ["Book", 1], "offers": {"@id": "a"}}');
    assert.deepEqual(read(page('The Tide', `${'<div>'.repeat(3000)}ISBN: ${isbn(1)}`, head)), [
      { title: 'The Tide', isbn: isbn(1) },
    ]);
  });
});
