import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { parse } from 'csv-parse/sync';
import { exportFile, exportPages } from '../../jobs/export.js';
import { timeOf } from '../../jobs/export/since.js';
import { replay } from '../../jobs/replay.js';
import { search } from '../../jobs/search.js';
import { indexAddressOf } from '../../store/folder.js';
import { createIndex, openWriter } from '../../store/indexes.js';
import { dowser } from '../support/command.js';
import { bookOf, documentOf, nameOf, outcomeOf, prose, urlOf } from '../support/documents.js';
import { collect, fileWith, fixture, folderWith } from '../support/scratch.js';

const bytesOf = async (options) =>
  Buffer.concat((await collect(exportFile(options))).map((piece) => Buffer.from(piece)));

describe('what is read from a crawl', () => {
  const dir = folderWith();
  const csv = async (options) => parse(await bytesOf({ dir, format: 'csv', ...options }), { bom: true, columns: true });
  const xml = async (options) => load(await bytesOf({ dir, format: 'xml', ...options }), { xml: true });
  const day = (number) => Date.UTC(2024, 5, number);

  before(async () => {
    cpSync(fixture('released/0.1.0'), dir, { recursive: true });
    const address = indexAddressOf(dir, 1);
    await createIndex(address);
    const writer = await openWriter(address);
    const records = [
      { text: 'Rope 5', region: 'r', fields: { name: '=1+1', url: 'u' } },
      { text: 'Hook', region: 'r', fields: { '"><x': '<b>', constructor: 'c' } },
    ];
    const about = { author: 'Ann', date: '2020-02-03', licence: 'http://l.test/', optOuts: ['noai', 'noimageai'] };
    const pages = [
      documentOf('a', 'Gulls', prose(1), {
        at: day(1),
        ...about,
        records,
        mentions: [bookOf({ title: 'A <&> B', publisher: 'Penguin', pages: '-5' })],
      }),
      documentOf('b.test/copy', 'Gulls', prose(1), {
        at: day(2),
        mentions: [bookOf({ title: 'A <&> B', publisher: '=Faber', published: '2006' }, 0.5)],
      }),
      documentOf('lost', 'Terns', prose(2), { at: day(1) }),
      outcomeOf('lost', 'http-error', 'HTTP 404', day(3)),
    ];
    await writer.write(await Promise.all(pages));
    await writer.commit(0);
    await writer.close();
  });

  it('gives every page, or one of each group, or the changes', async () => {
    const names = async (options) =>
      (await collect(exportPages({ dir, ...options }))).map((page) => `${nameOf(page)} ${page.change ?? ''}`.trim());
    assert.deepEqual([await names({}), await names({ distinct: true })], [['a', 'b.test/copy'], ['a']]);
    assert.deepEqual(await names({ since: '2024-06-02T00:00Z' }), ['b.test/copy new', 'lost gone']);
  });

  it("has a page's author, date, licence, opt-outs and copies in CSV and XML", async () => {
    const [{ author, date, licence, optOuts, duplicates, markdown }] = await csv({ markdown: true });
    assert.deepEqual(
      [author, date, licence, optOuts, duplicates],
      ['Ann', '2020-02-03', 'http://l.test/', 'noai noimageai', urlOf('b.test/copy')],
    );
    assert.equal(markdown.trim(), `# Gulls\n\n${prose(1)}`);
    const $ = await xml({});
    assert.deepEqual(
      [$('optOuts').text(), $('duplicateOf').text(), $('page record').length],
      ['noai noimageai', urlOf('a'), 2],
    );
  });

  it("gives records, whose fields' names and values stay text", async () => {
    assert.deepEqual(
      (await csv({ records: true })).map((row) => ({ ...row })),
      [
        { url: urlOf('a'), region: 'r', text: 'Rope 5', name: "'=1+1", 'field.url': 'u', '"><x': '', constructor: '' },
        { url: urlOf('a'), region: 'r', text: 'Hook', name: '', 'field.url': '', '"><x': '<b>', constructor: 'c' },
      ],
    );
    const field = (await xml({ records: true }))('field').eq(2);
    assert.deepEqual([field.attr('name'), field.text()], ['"><x', '<b>']);
  });

  it('gives entities with their sources and conflicts', async () => {
    const [row, ...others] = await csv({ type: 'book' });
    const cells = [
      'title',
      'pages',
      'publisher',
      'publisher.confidence',
      'publisher.source',
      'publisher.conflicts',
    ].map((name) => row[name]);
    assert.deepEqual(
      [cells, others],
      [['A <&> B', '-5', 'Penguin', '0.9', urlOf('a'), `'=Faber (${urlOf('b.test/copy')})`], []],
    );
    const $ = await xml({ entities: true });
    assert.deepEqual(
      [$('[name=title] value').attr('content'), $('conflict source').attr('url')],
      ['A <&> B', urlOf('b.test/copy')],
    );
    assert.equal(JSON.parse(`${await bytesOf({ dir, entities: true })}`).attributes.pages.values[0].value, -5);
    await assert.rejects(bytesOf({ dir, type: 'film' }), /Use one of book/);
    await assert.rejects(bytesOf({ dir, type: 'book', since: '1d' }), /--since does not apply to entities/);
  });

  it('gives the capture as WARC, which replays to the same pages', async () => {
    const warc = await bytesOf({ dir, format: 'warc.gz' });
    const records = (bytes) => bytes.toString().match(/^WARC-Target-URI.*/gm) ?? [];
    assert.deepEqual(records(gunzipSync(warc)), records(await bytesOf({ dir, format: 'warc' })));
    assert.deepEqual(records(await bytesOf({ dir, format: 'warc', since: '2100-01-01' })), []);
    const [original, copy] = [folderWith(), folderWith()];
    cpSync(fixture('released/0.1.0'), original, { recursive: true });
    await replay({ sources: fileWith('a.warc.gz', warc), dir: copy, about: 'diving', threads: 1 });
    const hashes = async (dir) =>
      (await collect(exportPages({ dir, all: true }))).map(({ url, contentHash }) => `${url} ${contentHash}`).sort();
    assert.deepEqual(await hashes(copy), await hashes(original));
  });

  it('refuses a label that is misspelt, and not one that has no page', async () => {
    await assert.rejects(search({ dir, query: 'gulls', label: 'brids' }), /Did you mean "birds"\?/);
    assert.deepEqual(await search({ dir, query: 'gulls', label: 'walruses' }), []);
  });

  it('takes a site as it is typed', async () => {
    for (const site of ['B.test', 'https://b.test/', 'b.test:80'])
      assert.deepEqual((await search({ dir, query: 'gulls', site })).map(nameOf), ['b.test/copy']);
  });

  it('searches entities from the command line', async () => {
    const { stdout } = await dowser('search', '--dir', dir, '--type', 'book', 'publisher:penguin year:>2005');
    assert.match(stdout, /publisher: Penguin \(other pages say =Faber\)\n {3}title: A <&> B/);
  });
});

describe('the time from which to export', () => {
  it('is read as people write it', () => {
    const spellings = [
      '2024-06-01T08:00Z',
      ' 2024-06-01 10:00:00+02:00',
      '2024/6/1 8:00:00,000 z',
      '2024-06-01T03:00-0500',
      '1717228800',
      '1717228800000',
    ];
    for (const text of spellings) assert.equal(timeOf(text), Date.UTC(2024, 5, 1, 8), text);
    for (const text of ['2024-06-01', '2024.6.1', '2024年6月1日'])
      assert.equal(timeOf(text), new Date(2024, 5, 1).getTime(), text);
    for (const text of ['48h', '2d', '2 Days ago'])
      assert.equal(Math.round((Date.now() - timeOf(text)) / 3600e3), 48, text);
  });

  it('is refused if it could be misread', () => {
    for (const text of ['01/02/2024', '2024-02-30', '2024-13-01', '2024-06-01 25:00', '2 months', '7', ''])
      assert.throws(() => timeOf(text), /is no time/, text);
  });
});
