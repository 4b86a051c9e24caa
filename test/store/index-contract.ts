/** What every search index must do. `newAddress` gives the address of an index that does not exist yet. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { createIndex, dropIndex, openReader, openWriter } from '../../store/indexes.js';
import { requestId } from '../../web/url.js';
import { bookOf, documentOf, nameOf, outcomeOf, prose, urlOf } from '../support/documents.js';
import { collect } from '../support/scratch.js';

const idOf = (name) => requestId(urlOf(name));
const iso = (ms) => new Date(ms).toISOString();

export function indexContract(newAddress) {
  const cleanUps = [];
  after(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });

  async function indexOf(...items) {
    const address = newAddress();
    await createIndex(address);
    const writer = await openWriter(address);
    const reader = await openReader(address);
    cleanUps.push(
      () => dropIndex(address),
      () => writer.close(),
      () => reader.close(),
    );
    const add = async (...more) => {
      await writer.write(await Promise.all(more));
      await writer.commit(0);
      // A reader that is open may be a second behind, but not once another has been opened.
      await (await openReader(address)).close();
    };
    const find = async (query, more = {}) => (await reader.find({ query, limit: 10, ...more })).hits.map(nameOf);
    await add(...items);
    return { address, writer, reader, add, find, row: (name) => reader.page(idOf(name)) };
  }

  describe('searching', () => {
    let find, reader;
    before(async () => {
      ({ find, reader } = await indexOf(
        documentOf('mention', 'Antarctica', 'Seals, whales and one penguin live on the ice of the south.'),
        documentOf('about', 'Penguins', 'The penguin dives. A bird of the sea, the penguin cannot fly.'),
        documentOf('band', 'To Be', 'A song. Sea bird. Café.'),
        documentOf('traditional', '認識', '急性減壓病需要治療。', { language: 'zh' }),
        documentOf('apart', '其他', '减少压力，预防疾病。治疗失眠。', { language: 'zh' }),
        documentOf('off', 'Penguin books', 'penguin', { verdict: 'off-topic' }),
        documentOf('menu', 'Walrus', 'Subscribe\nTusks', { mainText: 'Tusks' }),
        documentOf('whole', 'Narwhal', 'Imprint\nHorn', { mainText: 'Horn', wholePages: true }),
      ));
    });

    it('ranks by BM25, the title first, over relevant pages alone', async () =>
      assert.deepEqual(await find('PENGUINS'), ['about', 'mention']));
    it('wants every word', async () => assert.deepEqual(await find('the penguin diving'), ['about']));
    it('takes any word if no page has all', async () => assert.deepEqual(await find('whales unicorns'), ['mention']));
    it('finds phrases', async () =>
      assert.deepEqual([await find('"bird of the sea"'), await find('"to be"')], [['about'], ['band']]));
    it('passes over accents', async () => assert.deepEqual(await find('cafe'), ['band']));
    it('searches the main text, and the rest only if asked to', async () =>
      assert.deepEqual(
        [await find('tusks'), await find('subscribe'), await find('imprint')],
        [['menu'], [], ['whole']],
      ));

    it('finds Chinese in either script, inside longer words and without spaces', async () => {
      for (const query of ['减压病', '減壓病', '减压', '减压病的治疗'])
        assert.deepEqual(await find(query), ['traditional'], query);
    });

    it('marks the matches in a snippet', async () => {
      const [{ snippet, highlights }] = (await reader.find({ query: 'whale', limit: 1 })).hits;
      assert.deepEqual(
        highlights.map(([from, to]) => snippet.slice(from, to)),
        ['whales'],
      );
    });

    it('takes any query as text', async () => {
      assert.deepEqual([await find('whales" OR title:(* NEAR ^-'), await find('*')], [['mention'], []]);
      const query = fc.string({ unit: fc.constantFrom(...'"*():^-+ a减的\0\'\\', 'AND', 'NOT', 'the', 'text:') });
      await fc.assert(
        fc.asyncProperty(query, async (text) => assert.ok(!(await find(text)).includes('off'))),
        { seed: 1, numRuns: 100 },
      );
    });

    it('takes the longest query', async () => {
      const words = Array.from({ length: 330 }, (_, at) => at.toString(36).padStart(2, 'q')).join(' ');
      assert.deepEqual(await find(`${words} whales`), ['mention']);
      await assert.rejects(find('a'.repeat(1001)), /at most 1000 characters/);
    });
  });

  describe('browsing', () => {
    let find, reader;
    const names = Array.from({ length: 25 }, (_, at) => `${at < 20 ? 'b' : 'c'}.test:8080/${at}`);
    before(async () => {
      const pageAt = (name, at) =>
        documentOf(name, `Page ${at}`, `${'gull '.repeat(25 - at)}${prose(at, 30 + at)}`, {
          at: Date.UTC(2024, 5, 1 + at),
          position: 100 * at,
          label: at % 5 ? 'birds' : 'fish',
          language: at === 3 ? 'de' : 'en',
          date: at < 2 ? `2019-0${at + 1}-15` : '',
          concepts: at < 4 ? [Math.cos(at), Math.sin(at), 0, 0] : [],
          images:
            at < 3
              ? [
                  { url: 'http://b.test/logo.png', alt: '' },
                  { url: `http://b.test/${at}.jpg`, alt: at ? 'A gull' : 'Sand' },
                ]
              : [],
        });
      ({ find, reader } = await indexOf(
        ...names.map(pageAt),
        documentOf('off', 'Off', 'gull', { verdict: 'off-topic', label: 'other', concepts: [2, 0, 0, 0] }),
        outcomeOf('x', 'http-error', 'HTTP 500'),
        outcomeOf('y', 'http-error', 'HTTP 500'),
        outcomeOf('z', 'unreachable', 'timed out'),
      ));
    });

    it('gives results a page at a time, each once', async () => {
      const pages = await Promise.all([0, 10, 20].map((offset) => reader.find({ query: 'gull', offset, limit: 10 })));
      assert.deepEqual(
        pages.flatMap(({ hits }) => hits.map(nameOf)),
        names,
      );
      assert.deepEqual(
        pages.map(({ total, more }) => [total, more]),
        [
          [25, true],
          [25, true],
          [25, false],
        ],
      );
    });

    it('lists the latest pages for an empty query', async () => {
      assert.deepEqual(await find(' ', { limit: 2 }), [names[24], names[23]]);
      assert.deepEqual(await find('', { filter: { site: ['b.test'], label: ['fish'] }, limit: 2 }), [
        names[15],
        names[10],
      ]);
    });

    it('counts the matches by label, site, language and month', async () => {
      for (const query of ['gull', '']) {
        const { facets } = await reader.find({ query, limit: 1, facets: true });
        const flat = Object.values(facets).map((values) =>
          values.map(({ value, count }) => `${value} ${count}`).join(),
        );
        assert.deepEqual(flat, [
          'birds 20,fish 5',
          'b.test 20,c.test 5',
          'en 24,de 1',
          '2024-06 23,2019-01 1,2019-02 1',
        ]);
      }
    });

    it('filters by any value of each facet', async () => {
      const filtered = (filter) => find('gull', { filter });
      assert.deepEqual(await filtered({ site: ['c.test'], label: ['fish'] }), [names[20]]);
      assert.deepEqual(await filtered({ language: ['de', 'fr'], label: [] }), [names[3]]);
      assert.deepEqual(
        [await filtered({ date: ['2019'] }), await filtered({ date: ['2019-02'] })],
        [names.slice(0, 2), [names[1]]],
      );
      const { total, facets } = await reader.find({
        query: 'gull',
        filter: { site: ['c.test'] },
        limit: 1,
        facets: true,
      });
      assert.deepEqual([total, facets.site], [5, [{ value: 'c.test', count: 5 }]]);
      await assert.rejects(filtered({ date: ['June'] }), /no year or month/);
    });

    it('gives each image once, and first those that are described by the query', async () => {
      const files = async (more) => {
        const found = await reader.images({ query: 'gull', ...more });
        return [found.images.map(({ url }) => url.split('/').at(-1)), found.more];
      };
      assert.deepEqual(await files({ limit: 3 }), [['1.jpg', '2.jpg', '0.jpg'], true]);
      assert.deepEqual(await files({ offset: 3, limit: 3 }), [['logo.png'], false]);
    });

    it('finds similar pages by their concepts, or else by their words', async () => {
      const similar = await reader.similar(idOf(names[0]), 5);
      assert.deepEqual(similar.map(nameOf), names.slice(1, 4));
      assert.ok(Math.abs(similar[0].score - Math.cos(1)) < 0.01);
      assert.equal(nameOf((await reader.similar(idOf('off'), 1))[0]), names[0]);
      const byWords = (await reader.similar(idOf(names[9]), 30)).map(nameOf);
      assert.deepEqual(byWords.sort(), names.filter((name) => name !== names[9]).sort());
      assert.deepEqual(await reader.similar(idOf('nowhere'), 5), []);
    });

    it('scans light rows in the order of their ids, from any on', async () => {
      const rows = await collect(reader.scan());
      assert.deepEqual(
        rows.map(({ id }) => id),
        [...names, 'off', 'x', 'y', 'z'].map(idOf).sort(),
      );
      assert.deepEqual(await collect(reader.scan(rows[20].id)), rows.slice(21));
      const [second, failed] = await reader.rows([names[1], 'nowhere', 'x'].map(idOf));
      assert.deepEqual([second.title, second.position, second.probabilities], ['Page 1', 100, { birds: 0.75 }]);
      assert.ok(Math.abs(second.concepts[1] - Math.sin(1)) < 0.01);
      assert.deepEqual([failed.outcome, failed.label, failed.concepts.length], ['http-error', null, 0]);
    });

    it('counts outcomes, their causes, and hosts', async () => {
      const tallies = (await reader.tallies()).map(({ outcome, label, language, count }) =>
        [outcome, label, language, count].join(),
      );
      assert.deepEqual(tallies, [
        'http-error,,,2',
        'off-topic,other,en,1',
        'relevant,birds,de,1',
        'relevant,birds,en,19',
        'relevant,fish,en,5',
        'unreachable,,,1',
      ]);
      assert.deepEqual(await reader.causes(5), [
        { outcome: 'http-error', detail: 'HTTP 500', count: 2, example: urlOf('x') },
        { outcome: 'unreachable', detail: 'timed out', count: 1, example: urlOf('z') },
      ]);
      assert.deepEqual(await reader.hosts(3), [
        { host: 'b.test', total: 20, relevant: 20 },
        { host: 'c.test', total: 5, relevant: 5 },
        { host: 'a.test', total: 4, relevant: 0 },
      ]);
    });
  });

  describe('rows', () => {
    let index;
    before(async () => void (index = await indexOf()));

    it('gives back all that it was given', async () => {
      const records = [{ text: 'a b', fields: { 'a.b': 'a', '': 'b' }, region: 'r' }];
      const about = {
        author: 'Ann',
        date: '2020-02-03',
        canonical: 'http://a.test/c',
        licence: 'http://l.test/',
        optOuts: ['noai'],
      };
      const parts = {
        images: [{ url: 'http://a.test/i.png', alt: 'Ice' }],
        meta: { 'og.x': '"\n' },
        headings: [{ level: 1, text: 'H' }],
      };
      await index.add(
        documentOf('full', 'T 😀', 'Penguin, penguin.\nFish *', {
          ...about,
          ...parts,
          records,
          label: 'a.b',
          position: 7,
          hash: 'h',
        }),
      );
      const [page] = await collect(index.reader.pages({ markdown: true }));
      const time = '2023-11-14T22:13:20.000Z';
      assert.deepEqual(page, {
        ...{
          id: idOf('full'),
          url: urlOf('full'),
          title: 'T 😀',
          headline: 'T 😀',
          language: 'en',
          contentHash: 'h',
          position: 7,
        },
        ...{ label: 'a.b', relevance: 0.75, probabilities: { 'a.b': 0.75 }, outcome: 'relevant', detail: '' },
        ...{
          fetchedAt: time,
          firstSeenAt: time,
          changedAt: time,
          ...about,
          ...parts,
          records,
          mentions: [],
          fields: {},
        },
        ...{ keywords: ['penguin', 'fish'], text: 'Penguin, penguin.\nFish *', duplicateOf: null, duplicates: [] },
        markdown: page.markdown,
      });
      assert.match(page.markdown, /^# T 😀\n\nPenguin, penguin\.\n\nFish \\\*/);
    });

    it('takes text that is cut in the middle of a character, or holds a null', async () => {
      await index.add(documentOf('odd', 'Half \ud83d', 'before \0 after \ud83d', { meta: { a: '\ud83d' } }));
      const { outcome, title, text } = await index.row('odd');
      assert.deepEqual([outcome, title.slice(0, 4), text.includes('after')], ['relevant', 'Half', true]);
    });

    it('keeps a page of two million characters whole', async () => {
      const text = `albatross ${'x'.repeat(999_989)}😀 ${prose(1, 170_000)}`;
      await index.add(documentOf('long', 'T', text, { meta: { long: 'y'.repeat(100_000) } }));
      assert.deepEqual([(await index.row('long')).text === text, await index.find('albatross')], [true, ['long']]);
    });

    it('keeps no text of a page that asks not to be indexed', async () => {
      await index.add(documentOf('private', 'T', 'secret', { kind: 'noindex', verdict: 'noindex' }));
      assert.equal((await index.row('private')).text, '');
    });

    it('keeps the latest visit once, in whatever order and however often they come', async () => {
      const visits = (name) => ({
        old: documentOf(name, 'Old', 'walrus', { at: 1 }),
        fresh: documentOf(name, name, 'puffin', { at: 2 }),
        before: outcomeOf(name, 'http-error', 'HTTP 404', 0),
        after: outcomeOf(name, 'http-error', 'HTTP 503', 3),
      });
      const orders = ['before old fresh fresh', 'fresh old after before', 'after old fresh', 'fresh fresh after old'];
      await index.add(...orders.flatMap((order, at) => order.split(' ').map((visit) => visits(`o${at}`)[visit])));
      assert.deepEqual(
        [await index.find('walrus'), (await index.find('puffin')).sort()],
        [[], ['o0', 'o1', 'o2', 'o3']],
      );
    });

    it('takes a new judgement of the same visit, which is no change of the page', async () => {
      await index.add(outcomeOf('j', 'dead-letter', 'clean: failed', 5), documentOf('j', 'T', 'skua', { at: 5 }));
      assert.deepEqual(await index.find('skua'), ['j']);
      await index.add(documentOf('j', 'T', 'skua', { at: 5, position: 9, verdict: 'off-topic', label: 'other' }));
      await index.add(documentOf('j', 'T', 'skua', { at: 5 }));
      assert.deepEqual([await index.find('skua'), (await index.row('j')).label], [[], 'other']);
      await index.add(documentOf('j', 'T', 'skua', { at: 5, position: 9, label: 'fish' }));
      const { facets } = await index.reader.find({ query: 'skua', limit: 1, facets: true });
      assert.deepEqual([facets.label, (await index.row('j')).changedAt], [[{ value: 'fish', count: 1 }], iso(5)]);
    });

    it('keeps a cursor that never moves back', async () => {
      const cursors = [await index.reader.cursor()];
      for (const cursor of [7, 2 ** 40, 9]) {
        const writer = await openWriter(index.address);
        await writer.commit(cursor);
        await writer.close();
        cursors.push(await index.reader.cursor());
      }
      assert.deepEqual(cursors, [0, 7, 2 ** 40, 2 ** 40]);
    });

    it('removes a URL or a host for good', async () => {
      const pages = (at) =>
        ['d.test/1', 'd.test:81/2', 'e.test/1', 'e.test/2'].map((name) =>
          documentOf(name, 'T', `tern ${prose(1)}`, { at }),
        );
      await index.add(...pages(1), outcomeOf('d.test/3', 'unreachable', ''));
      const removed = [];
      for (const target of [{ host: 'd.test' }, { url: urlOf('e.test/1') }]) {
        const count = await index.reader.countOf(target);
        removed.push(await index.writer.remove(target));
        assert.equal(count, removed.at(-1));
      }
      await index.add(...pages(2));
      const { hits } = await index.reader.find({ query: 'tern', limit: 10 });
      assert.deepEqual([removed, hits.map(nameOf), hits[0].duplicates], [[3, 1], ['e.test/2'], []]);
      assert.equal(await index.row('d.test/1'), undefined);
    });

    it('starts empty when it is created again', async () => {
      await createIndex(index.address);
      const reader = await openReader(index.address);
      assert.deepEqual([await reader.tallies(), await reader.cursor(), await reader.entityTypes()], [[], 0, {}]);
      assert.deepEqual(
        [(await reader.find({ query: '', limit: 1, facets: true })).total, await reader.causes(1)],
        [0, []],
      );
      await reader.close();
    });
  });

  describe('watching', () => {
    let index;
    const kept = ['304', '503', 'silent', 'login', 'challenge', 'shell', 'soft-404'];
    const changes = async (more) =>
      (await collect(index.reader.pages({ since: 20, ...more })))
        .map((page) => `${nameOf(page)} ${page.change} ${page.outcome}`)
        .sort();
    before(async () => {
      const first = [...kept, 'same', 'edited', '404', '410', 'drifted'].map((name) =>
        documentOf(name, 'T', `heron ${name}`, { at: 10 }),
      );
      index = await indexOf(
        ...first,
        documentOf('dull', 'T', 'a', { at: 10, verdict: 'off-topic' }),
        outcomeOf('late', 'http-error', 'HTTP 404', 10),
      );
      await index.add(
        outcomeOf('304', 'unchanged', '', 20),
        outcomeOf('503', 'http-error', 'HTTP 503', 20),
        outcomeOf('silent', 'unreachable', 'timed out', 20),
        ...kept.slice(3).map((verdict) => documentOf(verdict, 'Sorry', 'Not now', { at: 20, verdict })),
        documentOf('same', 'T', 'heron same', { at: 20, hash: 'another advertisement' }),
        documentOf('edited', 'T', 'heron anew', { at: 20 }),
        documentOf('drifted', 'T', 'for sale', { at: 20, verdict: 'off-topic' }),
        documentOf('dull', 'T', 'b', { at: 20, verdict: 'off-topic' }),
        documentOf('late', 'T', 'heron', { at: 20 }),
        outcomeOf('404', 'http-error', 'HTTP 404', 20),
        outcomeOf('410', 'http-error', 'HTTP 410', 20),
        outcomeOf('never', 'http-error', 'HTTP 404', 20),
      );
    });

    it('never lets a 304, an error, a login or a challenge replace a good copy', async () => {
      for (const name of kept) {
        const { outcome, text, fetchedAt } = await index.row(name);
        assert.deepEqual([outcome, text, fetchedAt], ['relevant', `heron ${name}`, iso(10)]);
      }
    });

    it('tells what is new, changed or gone, by the text and not the bytes', async () => {
      const expected = [
        '404 gone gone',
        '410 gone gone',
        'drifted changed off-topic',
        'edited changed relevant',
        'late new relevant',
      ];
      assert.deepEqual(await changes(), expected);
      assert.deepEqual(await changes({ all: true }), [...expected, 'dull changed off-topic'].sort());
      assert.deepEqual(
        [await index.reader.changes(20), await changes({ since: 21 })],
        [{ new: 1, changed: 2, gone: 2 }, []],
      );
    });

    it('keeps the last copy of a page that is gone out of searches, until it is back', async () => {
      await index.add(documentOf('410', 'T', 'heron 410', { at: 10 }));
      assert.deepEqual([await index.find('410'), (await index.row('410')).text], [[], 'heron 410']);
      await index.add(documentOf('410', 'T', 'heron 410', { at: 30 }), outcomeOf('410', 'http-error', 'HTTP 410', 20));
      assert.deepEqual([await index.find('410'), await changes({ since: 30 })], [['410'], ['410 changed relevant']]);
    });

    it('knows that a page is gone if the news comes before the page', async () => {
      await index.add(documentOf('never', 'T', 'egret', { at: 15 }));
      assert.deepEqual([await index.find('egret'), (await index.row('never')).outcome], [[], 'gone']);
    });
  });

  describe('near-duplicates', () => {
    const table = (price) => `${prose(3)}\nItem\tPrice\nRope\t12\nHook\t${price}`;
    const pages = () => [
      documentOf('original', 'Auks', `auk ${prose(1)}`, { at: 1 }),
      documentOf('print', 'Auks', `auk auk ${prose(1)} printed`, { at: 3, canonical: urlOf('original') }),
      documentOf('b.test/mirror', 'Auks', `auk ${prose(1)}`, { at: 2 }),
      documentOf('older', 'Auks', `auk ${prose(2)} Updated 1 May 2020`, { at: 9, date: '2020-05-01' }),
      documentOf('newer', 'Auks', `auk ${prose(2)} Updated 2 June 2021`, { at: 1, date: '2021-06-02' }),
      documentOf('prices-1', 'Auks', table(5)),
      documentOf('prices-2', 'Auks', table(6)),
      ...[4, 5].map((seed) =>
        documentOf(`short-${seed}`, 'Auks', `${prose(9, 900)}\n${prose(seed, 12)}`, { mainText: prose(seed, 12) }),
      ),
      documentOf('quoting', 'Auks', `${prose(1).slice(0, 840)} ${prose(6, 60)}`),
    ];
    const groupsIn = (hits) =>
      hits.map((hit) => [hit, ...hit.duplicates.map((url) => ({ url }))].map(nameOf).join(' ')).sort();
    const groups = [
      'newer older',
      'original b.test/mirror print',
      'prices-1',
      'prices-2',
      'quoting',
      'short-4',
      'short-5',
    ];
    let index;
    before(async () => void (index = await indexOf(...pages())));

    it('are one hit, the canonical or else the newest, whichever came first and from whichever writer', async () => {
      const reversed = await indexOf();
      for (const page of pages().reverse()) {
        const writer = await openWriter(reversed.address);
        await writer.write([await page]);
        await writer.commit(0);
        await writer.close();
      }
      await reversed.add();
      for (const { reader } of [index, reversed])
        assert.deepEqual(groupsIn((await reader.find({ query: 'auks', limit: 10 })).hits), groups);
    });

    it('are shown by a page that matches', async () => {
      assert.deepEqual(groupsIn((await index.reader.find({ query: 'printed', limit: 5 })).hits), [
        'print original b.test/mirror',
      ]);
      assert.deepEqual(await index.find('auk', { filter: { site: ['b.test'] } }), ['b.test/mirror']);
    });

    it('are all exported, each with the page that stands for it', async () => {
      const all = await collect(index.reader.pages({}));
      assert.deepEqual(groupsIn(all.filter(({ duplicateOf }) => !duplicateOf)), groups);
      const copies = all.filter(({ duplicateOf }) => duplicateOf).map((page) => [nameOf(page), page.duplicateOf]);
      assert.deepEqual(copies.sort(), [
        ['b.test/mirror', urlOf('original')],
        ['older', urlOf('newer')],
        ['print', urlOf('original')],
      ]);
    });

    it('part when one changes or goes', async () => {
      await index.add(
        documentOf('print', 'Auks', prose(7), { at: 10 }),
        outcomeOf('original', 'http-error', 'HTTP 410', 10),
      );
      const found = groupsIn((await index.reader.find({ query: 'auks', limit: 10 })).hits);
      assert.deepEqual(
        found.filter((group) => /mirror|print/.test(group)),
        ['b.test/mirror', 'print'],
      );
    });

    it('do not crowd other pages out, however many they are', async () => {
      const copies = Array.from({ length: 300 }, (_, at) =>
        documentOf(`copy-${at}`, 'Coot', `coot ${prose(8, 100)} ${prose(100 + at, 3)}`),
      );
      await index.add(...copies, documentOf('last', 'T', `coot ${prose(10, 300)}`));
      const { hits, total, more } = await index.reader.find({ query: 'coot', limit: 2 });
      assert.deepEqual([hits.map(({ duplicates }) => duplicates.length), total, more], [[299, 0], 301, false]);
    });
  });

  describe('entities', () => {
    let index;
    const titleOf = ({ attributes }) => attributes.title.values[0].value;
    const find = async (query, more) =>
      (await index.reader.findEntities({ type: 'Book', query, limit: 10, ...more })).hits.map(titleOf);
    const page = (name, mentions, more) => documentOf(name, 'T', 'A shop', { mentions, ...more });
    before(async () => {
      index = await indexOf(
        page('1', [bookOf({ title: 'Deep Water', isbn: '9780140449136', publisher: 'Penguin' })]),
        page('2', [bookOf({ isbn: '9780140449136', published: '2006-03', pages: '90' })]),
        page('3', [bookOf({ title: 'Deep Water', publisher: 'Vintage', price: ['$8', '8', 'USD'] }, 0.5)]),
        page('list', [
          bookOf({ title: 'Cold Water', publisher: 'Penguin Random House', published: '2005-12-31', pages: '1200' }),
          bookOf({ title: 'Penguin Days', publisher: 'Faber', published: '2010', price: ['£9', '9', 'GBP'] }),
          bookOf({ title: '潜水醫學', publisher: '人民卫生出版社' }),
          { type: 'vessel', keys: [], values: bookOf({ title: 'Penguin' }).values },
        ]),
        page('off', [bookOf({ title: 'Hidden', publisher: 'Penguin' })], { verdict: 'off-topic' }),
      );
    });

    it('are merged from their pages, with each source and conflict', async () => {
      const books = await collect(index.reader.entities('book'));
      assert.deepEqual(books.map(titleOf).sort(), ['Cold Water', 'Deep Water', 'Penguin Days', '潜水醫學']);
      const { urls, attributes } = books.find((book) => titleOf(book) === 'Deep Water');
      const { values, conflicts } = attributes.publisher;
      assert.deepEqual(
        [urls, values[0].sources[0].url, conflicts[0].value],
        [['1', '2', '3'].map(urlOf), urlOf('1'), 'Vintage'],
      );
      assert.equal((await collect(index.reader.entities())).length, 5);
      assert.deepEqual((await index.reader.entityTypes()).book, [
        'isbn',
        'pages',
        'price',
        'published',
        'publisher',
        'title',
      ]);
    });

    it('meet each condition by any of their pages', async () =>
      assert.deepEqual(await find('publisher:penguin year:>2005'), ['Deep Water']));

    it('rank a whole value before a part, and page', async () => {
      assert.deepEqual(await find('publisher:penguin'), ['Deep Water', 'Cold Water']);
      assert.deepEqual(await find('publisher:penguin', { offset: 1 }), ['Cold Water']);
    });

    it('are found by words, phrases, codes, numbers and dates', async () => {
      const expected = {
        penguin: 'Cold Water,Deep Water,Penguin Days',
        'Title:"cold water"': 'Cold Water',
        'title:"water cold"': '',
        'title：医学 publisher:卫生': '潜水醫學',
        'publisher:vintage': '',
        'isbn:0-14-044913-2': 'Deep Water',
        'pages:>100': 'Cold Water',
        'pages:<=90': 'Deep Water',
        'pages:<90': '',
        'pages:1,200': 'Cold Water',
        'pages:50..1200': 'Cold Water,Deep Water',
        'published:2005': 'Cold Water',
        'published:<2006': 'Cold Water',
        'published:>=2006-03': 'Deep Water,Penguin Days',
        'published:..2006': 'Cold Water,Deep Water',
        'published:2007..': 'Penguin Days',
        'price:<10': 'Deep Water,Penguin Days',
        'price:<£10': 'Penguin Days',
      };
      for (const [query, titles] of Object.entries(expected))
        assert.equal((await find(query)).sort().join(), titles, query);
    });

    it('say what is wrong with a query', async () => {
      await assert.rejects(find('colour:red'), /No book has the attribute "colour". Use one of isbn, pages/);
      await assert.rejects(find('pages:>many'), /pages is compared with a number/);
      await assert.rejects(find('title:>a'), /cannot be compared/);
      await assert.rejects(find('a', { type: 'film' }), /Use one of book, vessel/);
    });

    it("follow a page's mentions as they are replaced, and as it goes", async () => {
      await index.writer.setMentions(idOf('2'), [bookOf({ isbn: '9780140449136', pages: '95' })]);
      await index.add();
      assert.deepEqual([await find('pages:95'), await find('pages:90')], [['Deep Water'], []]);
      assert.deepEqual([await index.find('"shop" 90'), (await index.row('2')).mentions.length], [['2'], 1]);
      await index.add(outcomeOf('1', 'http-error', 'HTTP 404', 2e12), page('list', [], { at: 2e12 }));
      assert.deepEqual([await find('publisher:penguin'), await find('publisher:vintage')], [[], ['Deep Water']]);
    });
  });
}
