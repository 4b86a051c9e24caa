import assert from 'node:assert/strict';
import { BOOK, book, page, readerOf } from './samples.js';

const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const site = (host, write, numbers) =>
  numbers.map((number) => [`http://${host}/${number}`, write(book(number), book(number + 3))]);

describe('learning', () => {
  const unlabelled = ({ title, author, publisher, year, isbn }, other) =>
    page(
      title,
      `<div class="a">${author}</div><div class="b">${publisher} / ${year}</div><p>${isbn}</p><div class="c"><a href="/x">${other.title}</a><div>${other.author}</div></div>`,
    );

  it('finds from a few known entities what no label names', async () => {
    const pages = site('shop.test', unlabelled, upTo(12));
    const unseen = { ...book(20), author: 'J. K. Marsh-Vale', publisher: 'Little, Grey & Co.' };
    const [untaught, taught] = await Promise.all(
      [[], upTo(4).map(book)].map((known) => readerOf({ book: { attributes: BOOK, known } }, pages)),
    );
    assert.deepEqual(untaught(unlabelled(unseen, book(1))), [{ title: unseen.title, isbn: unseen.isbn }]);
    assert.deepEqual(taught(unlabelled(unseen, book(1))), [unseen]);
  });

  it('learns from what each known entity has, and takes nothing that it lacks for no value', async () => {
    const known = upTo(8).map((number) => ({
      isbn: book(number).isbn,
      ...(number % 2 ? { author: book(number).author } : { publisher: book(number).publisher }),
    }));
    const [{ author, publisher }] = (
      await readerOf({ book: { attributes: BOOK, known } }, site('shop.test', unlabelled, upTo(8)))
    )(unlabelled(book(21), book(2)));
    assert.deepEqual([author, publisher], [book(21).author, book(21).publisher]);
  });

  it("learns from some pages' metadata to read the others", async () => {
    const declared = (one, other) =>
      `${unlabelled(one, other)}<script type="application/ld+json">${JSON.stringify({ '@type': 'Book', name: one.title, author: one.author })}</script>`;
    const read = await readerOf({ book: { attributes: BOOK } }, site('shop.test', declared, upTo(6)));
    assert.equal(read(unlabelled(book(22), book(2)))[0].author, book(22).author);
  });

  it('stops trusting a label that known entities contradict', async () => {
    const misleading = (one, other) => `${unlabelled(one, other)}<p>Author: Reader ${one.year}`;
    const read = await readerOf(
      { book: { attributes: BOOK, known: upTo(4).map(book) } },
      site('shop.test', misleading, upTo(12)),
    );
    assert.equal(read(misleading(book(23), book(2)))[0].author, book(23).author);
  });

  it("takes neither a copyright's year for a known one, nor a stranger for a missing author", async () => {
    const sparse = ({ title, author, isbn }, _, shown = Number(isbn[11]) % 2) =>
      page(
        title,
        `<p>ISBN: ${isbn}${shown ? `<p class="a">${author}` : ''}<div><p>By Studio Nine</div><p>© 2001 Example`,
      );
    const known = upTo(6).map((number) => ({ ...book(number), year: '2001' }));
    const read = await readerOf({ book: { attributes: BOOK, known } }, site('shop.test', sparse, upTo(8)));
    const { title, author, isbn } = book(25);
    assert.deepEqual(
      [0, 1].flatMap((shown) => read(sparse(book(25), {}, shown))),
      [
        { title, isbn },
        { title, author, isbn },
      ],
    );
  });

  it('learns that a value is only a part of its field', async () => {
    const dressed = (one, other) => unlabelled({ ...one, title: `${one.title} - Paperback` }, other);
    const read = await readerOf(
      { book: { attributes: BOOK, known: upTo(5).map(book) } },
      site('shop.test', dressed, upTo(10)),
    );
    assert.equal(read(dressed(book(24), book(2)))[0].title, book(24).title);
  });

  it('learns from sentences, in English and Chinese', async () => {
    const yards = [
      ['Grey Tern', 'North Yard'],
      ['Sea Wren', 'Kiln Marine'],
      ['Red Knot', 'Osprey Works'],
      ['Blue Teal', 'Dock Nine'],
      ['Ice Gull', 'Ferris Heavy Industries'],
    ];
    const 船厂 = [
      ['海燕号', '江南船厂'],
      ['远望号', '东海重工'],
      ['长风号', '北方造船公司'],
      ['星河号', '南海船舶集团'],
      ['白鹭号', '长江重工'],
    ];
    for (const [vessels, sentence] of [
      [
        yards,
        (name, yard, size) =>
          `The ${name} sails from Port Ellen. She was launched at ${yard} in spring, and measures ${size} m over a 20 m beam.`,
      ],
      [船厂, (name, yard, size) => `${name}是一艘货船，母港在青岛。它由${yard}建造，首尾相距${size}米，宽20米。`],
    ]) {
      const pageOf = ([name, yard], at) => page(name, `<p>${sentence(name, yard, 100 + at)}`);
      const known = vessels.slice(0, 4).map(([name, yard], at) => ({ name, yard, size: 100 + at }));
      const attributes = { name: 'text', yard: 'text', size: { type: 'number', unit: 'm' } };
      const read = await readerOf(
        { vessel: { attributes, known } },
        vessels.slice(0, 4).map((one, at) => [`http://shop.test/${at}`, pageOf(one, at)]),
      );
      assert.deepEqual(read(pageOf(vessels[4], 77)), [{ name: vessels[4][0], yard: vessels[4][1], size: '177 m' }]);
    }
  });

  it('reaches, by feeding its results back, what the known entities never showed', async () => {
    // The first site teaches the words before a publisher. By those the second site's own layout is learned.
    const first = ({ title, publisher, isbn }) => page(title, `<p>${isbn}<p>issued through ${publisher}`);
    const second = ({ title, publisher, isbn }) =>
      page(
        title,
        `<p>${isbn}<ul><li class="shop">sold by Corner Shop<li class="house">issued through ${publisher}</ul>`,
      );
    const pages = [...site('one.test', first, upTo(6)), ...site('two.test', second, [10, 11, 12, 13, 14, 15])];
    const known = upTo(6)
      .map(book)
      .map(({ isbn, publisher }) => ({ isbn, publisher }));
    const asked = second({ ...book(30), publisher: 'Gannet House' }).replace(/issued through|sold by/g, 'brought out');
    const [once, fedBack] = await Promise.all(
      [0, 2].map((rounds) => readerOf({ book: { attributes: BOOK, known } }, pages, rounds)),
    );
    assert.notEqual(once(asked, 'http://two.test/30')[0].publisher, 'Gannet House');
    assert.equal(fedBack(asked, 'http://two.test/30')[0].publisher, 'Gannet House');
  });
});
