import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { crawl, exportPages } from '../../dist/index.js';
import { openCrawl } from '../../jobs/cluster/open.js';
import { Brokers } from '../../runtime/kafka/brokers.js';
import { announce, encode } from '../../runtime/kafka/codec.js';
import { read } from '../../runtime/kafka/reader.js';
import { Sender } from '../../runtime/kafka/sender.js';
import { boolean, bytes, int, long, record, string, timestamp } from '../../schemas/avro.js';
import { dowser } from '../support/command.js';
import { collect, fileWith, fixture, folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';
import { responseTo } from '../support/visits.js';
import { eventually, newName, withAdmin } from './crawls.js';
import { servers } from './servers.js';

/** A response with fewer fields than today's, and one that is no more. */
const OlderResponse = record('Response', {
  visit: record('Visit', { id: string, url: string, fetchedAt: timestamp, position: long, attempts: int }),
  head: string,
  body: bytes,
  truncated: boolean,
});

describe('messages on Kafka', () => {
  it('are read in an older schema, and otherwise become dead letters that can be sent again', async () => {
    const site = await serve({ '/': html('Home', 'penguin', ['/bad']), '/bad': html('Bad', 'THROW penguin') });
    const model = fileWith('penguins.mjs', readFileSync(fixture('penguins.mjs')));
    const dir = folderWith();
    const settings = { dir, delay: 0, sitemaps: false };
    const outcomes = async () =>
      Object.fromEntries((await collect(exportPages({ dir, all: true }))).map(({ url, outcome }) => [url, outcome]));
    await crawl({ ...settings, seeds: site.url, model, kafka: servers.kafka, name: newName(), partitions: 1 });
    assert.equal((await outcomes())[`${site.url}/bad`], 'dead-letter');

    const { shelf, sender, layout, brokers, offsets } = await openCrawl({ dir });
    try {
      const older = responseTo('http://old.test/', html('Old', 'penguin'), { attempts: 2 });
      await announce(shelf, [OlderResponse]);
      const garbage = [Buffer.from('not Avro'), encode(OlderResponse, older).subarray(0, 30)];
      await sender.send(
        [
          ...[...Array(15).fill(garbage).flat(), encode(OlderResponse, older)].map((value, at) => ({
            topic: layout.capture,
            key: `${at}`,
            value,
          })),
          { topic: layout.wants, key: 'a.test', value: garbage[0] },
        ].map((message) => ({ ...message, partition: 0 })),
      );
      await crawl(settings);
      assert.equal((await outcomes())['http://old.test/'], 'relevant');

      const letters = (await dowser('dead-letters', '--dir', dir, '--json')).lines;
      assert.deepEqual(letters.map(({ stage }) => stage).sort(), ['classify', ...Array(30).fill('clean'), 'frontier']);
      assert.deepEqual([letters[0].url, letters[0].cause], [`${site.url}/bad`, 'classify: cannot stand this page']);
      assert.ok(letters.slice(1).every(({ cause }) => cause.startsWith('not valid Avro')));

      writeFileSync(model, readFileSync(model, 'utf8').replace('THROW', 'MENDED'));
      assert.match(
        (await dowser('dead-letters', '--dir', dir, '--stage', 'classify', '--resend')).stderr,
        /^1 dead letter sent again/,
      );
      await crawl(settings);
      assert.equal((await outcomes())[`${site.url}/bad`], 'relevant');
      assert.equal((await dowser('dead-letters', '--dir', dir, '--json')).lines.length, 31);

      const queue = { topic: layout.stage(1, 'classify'), partition: 0 };
      assert.deepEqual(await offsets.starts([queue]), await offsets.ends([queue]), 'what was read is deleted');
      await assert.rejects(
        collect(read(brokers, [{ ...queue, offset: 0 }], brokers.closed)),
        /no longer holds messages/,
      );

      const large = randomBytes(3_000_000);
      await shelf.put('models', 'large', randomBytes(2 ** 20));
      await shelf.put('models', 'large', large);
      const reader = await openCrawl({ dir });
      const copy = reader.shelf.get('models', 'large');
      reader.brokers.close();
      assert.ok(large.equals(copy), 'a document may be larger than a message');
    } finally {
      brokers.close();
    }
  });

  it('are all read past the gaps that compaction leaves', async () => {
    const topic = `dowser.${newName()}.gaps`;
    const eager = { 'cleanup.policy': 'compact', 'segment.ms': '1', 'min.cleanable.dirty.ratio': '0' };
    const configEntries = Object.entries(eager).map(([name, value]) => ({ name, value }));
    await withAdmin(servers.kafka, (admin) =>
      admin.createTopics({ topics: [{ topic, numPartitions: 2, configEntries }], waitForLeaders: false }),
    );
    const brokers = await Brokers.reach([servers.kafka]);
    try {
      const sender = new Sender(brokers);
      let ends;
      // The last keys of each batch are replaced by the next. The noise keeps a fetch from holding more than one batch.
      for (const keys of ['axyz', 'bxyz', 'cxyz', 'd'])
        ends = await sender.send(
          [0, 1].flatMap((partition) =>
            [...keys].map((key) => ({ topic, partition, key, value: randomBytes(key < 'x' ? 700_000 : 1) })),
          ),
        );
      const starts = ends.map((end) => ({ ...end, offset: 0 }));
      const left = await eventually(async () => {
        const messages = (await collect(read(brokers, starts, brokers.closed, ends))).flatMap((one) => one.messages);
        const keys = [0, 1].map((wanted) =>
          messages.flatMap(({ partition, key }) => (partition === wanted ? String(key) : [])).join(''),
        );
        return keys.every(({ length }) => length <= 7) && keys;
      });
      assert.deepEqual(left, ['abcxyzd', 'abcxyzd']);
    } finally {
      brokers.close();
    }
  });
});
