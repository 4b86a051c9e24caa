import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'libsql';
import { Words } from '../../page/words.js';
import { indexServerAt, movedTo } from '../../store/index-address.js';
import { openReader, openWriter } from '../../store/indexes.js';
import { documentOf, nameOf, outcomeOf, prose, urlOf } from '../support/documents.js';
import { collect, fixture, folderWith } from '../support/scratch.js';
import { indexContract } from './index-contract.js';

const newAddress = () => ({ kind: 'sqlite', path: join(folderWith(), 'index.db') });

describe('the SQLite index', () => {
  indexContract(newAddress);

  it('shows rows and their cursor only together, once committed', async () => {
    const address = newAddress();
    const [writer, reader] = [await openWriter(address), await openReader(address)];
    const seen = async () => [(await reader.find({ query: 'penguin', limit: 1 })).total, await reader.cursor()];
    writer.write([await documentOf('a', 'Penguin', '')]);
    assert.deepEqual(await seen(), [0, 0]);
    writer.commit(9);
    assert.deepEqual(await seen(), [1, 9]);
  });

  it('exports the pages as they stood when it began', async () => {
    const address = newAddress();
    const [writer, reader] = [await openWriter(address), await openReader(address)];
    const write = async (at) => {
      writer.write(
        await Promise.all(Array.from({ length: 250 }, (_, name) => documentOf(`${name}`, `${at}`, '', { at }))),
      );
      writer.commit(0);
    };
    await write(1);
    const titles = [];
    for await (const { title } of reader.pages({})) if (titles.push(title) === 1) await write(2);
    assert.deepEqual(titles, Array(250).fill('1'));
  });

  it('leaves nothing of a removed page in its files, not even of an earlier visit', async () => {
    const address = newAddress();
    const [writer, reader] = [await openWriter(address), await openReader(address)];
    for (const at of [1, 2]) {
      const secret = documentOf('secret.test/a', 'T', `${prose(at, 9000)} zyzzyva`, { at });
      writer.write(await Promise.all([secret, documentOf(`other-${at}`, `${at}`, 'petrel')]));
      writer.commit(0);
    }
    // FTS5 leaves out the start that a term shares with the one before it.
    const traces = ['zyzzyva', 'secret.test', Buffer.from(new Words('zyzzyva').terms().subarray(2, 6))];
    const folder = dirname(address.path);
    const found = () =>
      traces.map((trace) => readdirSync(folder).some((file) => readFileSync(join(folder, file)).includes(trace)));
    assert.deepEqual(found(), [true, true, true]);
    writer.remove({ host: 'secret.test' });
    assert.deepEqual(found(), [false, false, false]);
    assert.deepEqual((await reader.find({ query: 'petrel', limit: 5 })).hits.map(nameOf), ['other-1', 'other-2']);
  });

  it('keeps one row a URL, in the order of ids, as new ids join the old', async () => {
    const address = newAddress();
    const [writer, reader] = [await openWriter(address), await openReader(address)];
    const write = (from, to, at) => {
      writer.write(Array.from({ length: to - from }, (_, n) => outcomeOf(`${from + n}`, 'unreachable', `${at}`, at)));
      writer.commit(0);
    };
    write(0, 5000, 1);
    write(4900, 5100, 2);
    write(4950, 5200, 3);
    const rows = await collect(reader.scan());
    const ids = rows.map(({ id }) => id);
    assert.deepEqual(ids, [...new Set(ids)].sort());
    const expected = Array.from({ length: 5200 }, (_, n) => [`${n}`, n < 4900 ? '1' : n < 4950 ? '2' : '3']);
    assert.deepEqual(new Map(rows.map((row) => [nameOf(row), row.detail])), new Map(expected));
    const held = new Database(address.path).prepare('SELECT count(*) FROM old_ids').raw().get();
    assert.deepEqual([held, await reader.rows(ids)], [[4900], rows]);
  });

  it('upgrades an index of version 1, whole', async () => {
    const [released, address] = [newAddress(), newAddress()];
    for (const { path } of [released, address]) cpSync(fixture('released/0.1.0/generations/1/index.db'), path);
    const old = new Database(released.path);
    const sql =
      'SELECT id, url, outcome, label, relevance, title, text FROM pages LEFT JOIN contents USING (key) ORDER BY key';
    const before = old
      .prepare(sql)
      .all()
      .map((row) => ({ ...row, title: row.title ?? '', text: row.text ?? '' }));

    const reader = await openReader(address);
    const pages = await collect(reader.pages({ all: true }));
    const after = pages.map(({ id, url, outcome, label, relevance, title, text }) => ({
      id,
      url,
      outcome,
      label,
      relevance,
      title,
      text,
    }));
    assert.deepEqual(after, before);
    assert.equal(await reader.cursor(), old.prepare('SELECT cursor FROM progress').get().cursor);

    const relevant = pages.filter(({ outcome }) => outcome === 'relevant');
    const [page] = relevant;
    const { hits } = await reader.find({
      query: `"${page.title}"`,
      limit: 50,
      filter: { site: [new URL(page.url).hostname] },
    });
    assert.ok(hits.some(({ id }) => id === page.id));
    assert.deepEqual(await reader.changes(0), { new: relevant.length, changed: 0, gone: 0 });

    const writer = await openWriter(address);
    const name = page.url.replace('http://', '');
    writer.write([
      await documentOf(name, 'T', 'guillemot', { at: 2e12 }),
      await documentOf('new', 'T', 'A guillemot chick'),
    ]);
    writer.commit(0);
    assert.deepEqual(
      (await reader.find({ query: 'guillemot', limit: 5 })).hits.map(({ url }) => url),
      [page.url, urlOf('new')],
    );
    assert.deepEqual(await reader.changes(2e12), { new: 0, changed: 1, gone: 0 });
  });
});

describe('the address of an index server', () => {
  const read = (given) => Object.values(indexServerAt(given, 'My Crawl')).slice(0, 2);

  it("ends in the index's name", () => {
    assert.deepEqual(read('https://es.test:9243/birds/'), ['https://es.test:9243', 'birds']);
    assert.deepEqual(read(' es.test/proxy/birds'), ['https://es.test/proxy', 'birds']);
  });

  it('gives crawls that name none a name each', () => {
    const [[url, one], [, other]] = [read('localhost:9200'), read('http://localhost:9200/')];
    assert.equal(url, 'http://localhost:9200');
    assert.match(one, /^dowser-my-crawl-[\da-f]{6}$/);
    assert.notEqual(one, other);
  });

  it('is refused without being repeated', () => {
    for (const given of [
      'https://ann:s3cret@es.test',
      'ann:s3cret@es.test',
      'http://es.test/?key=s3cret',
      'http://es.test/s3cret,*',
      'ftp://s3cret',
    ])
      assert.throws(
        () => read(given),
        ({ name, message }) => name === 'UsageError' && !message.includes('s3cret'),
        given,
      );
  });

  it('may move, but keeps its name and owner', () => {
    const server = indexServerAt('http://a.test/birds', '');
    assert.deepEqual(movedTo('http://b.test', server), { ...server, url: 'http://b.test' });
    assert.throws(() => movedTo('http://a.test/fish', server), /is named birds/);
  });
});
