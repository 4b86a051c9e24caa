import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { generationOn, indexServerAt } from '../../store/index-address.js';
import { createIndex, dropIndex, makeLive, openReader, openWriter } from '../../store/indexes.js';
import { indexContract } from '../store/index-contract.js';
import { documentOf, nameOf, prose } from '../support/documents.js';
import { collect } from '../support/scratch.js';
import { servers } from './servers.js';

const newServer = () => indexServerAt(servers.elasticsearch, 'test');

async function ask(method, path, body?) {
  const headers = { 'content-type': 'application/json' };
  return (await fetch(`${servers.elasticsearch}/${path}`, { method, headers, body: JSON.stringify(body) })).json();
}

async function rowsOf(address) {
  const reader = await openReader(address);
  return collect(reader.scan()).finally(() => reader.close());
}

describe('the Elasticsearch index', () => {
  indexContract(() => generationOn(newServer(), 1));

  describe('on its server', () => {
    let server, address, writer;
    beforeEach(async () => {
      address = generationOn((server = newServer()), 1);
      await createIndex(address);
      writer = await openWriter(address);
    });
    afterEach(async () => {
      await writer.close();
      for (const index of Object.keys(await ask('GET', `${server.name}*/_alias`))) await ask('DELETE', index);
    });

    it('keeps generations behind one alias, which other programs can search in English and Chinese', async () => {
      const live = async () => Object.keys(await ask('GET', `_alias/${server.name}`));
      await writer.write([
        await documentOf('en', 'T', 'Diving birds'),
        await documentOf('zh', 'T', '急性减压病', { language: 'zh' }),
      ]);
      await writer.commit(1);
      await createIndex(generationOn(server, 2));
      for (const generation of [1, 2, 2, 1]) {
        await makeLive(generationOn(server, generation));
        assert.deepEqual(await live(), [`${server.name}.${generation}`]);
      }
      await dropIndex(generationOn(server, 2));
      await assert.rejects(makeLive(generationOn(server, 2)), /has no index/);
      await rowsOf(address);
      const found = async (match) =>
        (await ask('POST', `${server.name}/_search`, { query: { match } })).hits.hits.map(({ _source }) =>
          nameOf(_source),
        );
      assert.deepEqual([await found({ text: 'dives' }), await found({ chinese: '减压' })], [['en'], ['zh']]);
      assert.equal((await ask('GET', `_cluster/health/${server.name}`)).status, 'green');
      assert.equal(
        (await ask('GET', `${server.name}/_settings`))[`${server.name}.1`].settings.index.auto_expand_replicas,
        '0-1',
      );
    });

    it("leaves alone another crawl's indexes, and anyone else's", async () => {
      await makeLive(address);
      const [index, alias, other] = ['index', 'alias', 'other'].map((kind) => `${server.name}-${kind}`);
      await ask('PUT', index);
      await ask('PUT', `${other}.1`, { aliases: { [alias]: {} } });
      const state = () => ask('GET', `${server.name}*?filter_path=*.aliases,*.settings.index.uuid`);
      const before = await state();
      for (const name of [server.name, index, alias, other]) {
        const intruder = generationOn({ ...newServer(), name }, 1);
        await assert.rejects(createIndex(intruder), /is taken: this crawl did not make/);
        for (const act of [makeLive, openWriter, openReader])
          await assert.rejects(act(intruder), /is taken|has no index/);
        await dropIndex(intruder).catch((error) => assert.match(error.message, /is taken/));
      }
      assert.deepEqual(await state(), before);
    });

    it('fails rather than make an index that has been deleted', async () => {
      await ask('DELETE', `${server.name}.1`);
      await writer.write([await documentOf('a', 'T', 'a')]);
      await assert.rejects(writer.commit(1), /index_not_found/);
      assert.deepEqual(Object.keys(await ask('GET', `${server.name}*/_alias`)), [`${server.name}.1.state`]);
    });

    it('waits while the server answers 429, and holds its cursor back', async () => {
      const block = (value) =>
        ask('PUT', `${server.name}.1/_settings`, { 'index.blocks.read_only_allow_delete': value });
      const reader = await openReader(address);
      await block(true);
      await writer.write([await documentOf('a', 'T', 'a')]);
      const committing = writer.commit(5);
      assert.deepEqual(
        [await Promise.race([committing, setTimeout(500, 'waiting')]), await reader.cursor()],
        ['waiting', 0],
      );
      await block(null);
      await committing;
      assert.deepEqual([(await rowsOf(address)).length, await reader.cursor()], [1, 5]);
      await reader.close();
    });

    it('stalls while the server cannot be reached, and loses nothing', async () => {
      const sockets = [];
      const relay = createServer((near) => {
        const far = connect(Number(new URL(server.url).port), '127.0.0.1');
        for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
        near.pipe(far).pipe(near);
      });
      await once(relay.listen(0, '127.0.0.1'), 'listening');
      const { port } = relay.address();
      const relayed = await openWriter({ ...address, url: `http://127.0.0.1:${port}` });
      await relayed.write(
        await Promise.all(Array.from({ length: 30 }, (_, at) => documentOf(`${at}`, 'T', prose(at)))),
      );
      relay.close();
      sockets.forEach((socket) => socket.destroy());
      const committing = relayed.commit(5);
      assert.equal(await Promise.race([committing, setTimeout(500, 'waiting')]), 'waiting');
      relay.listen(port, '127.0.0.1');
      await committing;
      assert.equal((await rowsOf(address)).length, 30);
      await relayed.close();
      relay.close();
    });

    it('makes a dead letter of a page that the mappings refuse, and writes the rest of its bulk', async () => {
      const pages = await Promise.all(
        Array.from({ length: 9 }, (_, at) =>
          documentOf(`${at}`, 'T', 'a', { label: at ? 'birds' : 'x'.repeat(40_000) }),
        ),
      );
      await writer.write(pages);
      await writer.commit(1);
      const rows = await rowsOf(address);
      const failed = rows.filter(({ outcome }) => outcome !== 'relevant');
      assert.deepEqual([rows.length, failed.map(nameOf), failed[0].outcome], [9, ['0'], 'dead-letter']);
    });

    it('removes a host whose pages another writer is sending', async () => {
      const other = await openWriter(address);
      await other.write(
        await Promise.all(Array.from({ length: 200 }, (_, at) => documentOf(`${at}`, 'T', prose(at, 1000)))),
      );
      await Promise.all([writer.remove({ host: 'a.test' }), other.commit(0)]);
      await other.close();
      assert.deepEqual(await rowsOf(address), []);
    });

    it('keeps the latest visit of each URL when several writers race', async () => {
      const race = async (at) => {
        const own = await openWriter(address);
        await own.write(
          await Promise.all(
            Array.from({ length: 60 }, (_, name) => documentOf(`${name}`, `${at}`, prose(name, 20), { at })),
          ),
        );
        await own.commit(at);
        await own.close();
      };
      await Promise.all([2, 4, 1, 4, 3].map(race));
      assert.deepEqual(
        (await rowsOf(address)).map(({ title }) => title),
        Array(60).fill('4'),
      );
    });
  });

  it('says so when the port is closed, or stays silent', async () => {
    const sockets = [];
    const silent = createServer((socket) => sockets.push(socket)).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const address = generationOn(indexServerAt(`127.0.0.1:${silent.address().port}`, 'test'), 1);
    await assert.rejects(
      createIndex(address),
      /^DowserError: Elasticsearch at http:\/\/127.0.0.1:\d+ did not answer in time/,
    );
    sockets.forEach((socket) => socket.destroy());
    await once(silent.close(), 'close');
    for (const act of [createIndex, openReader, openWriter])
      await assert.rejects(act(address), /cannot be reached .*ECONNREFUSED/);
  });
});
