import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { dowser, MAIN, until } from '../support/command.js';
import { fixture, folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';
import { newName, run, withAdmin } from './crawls.js';
import { growingWeb } from './growing-web.js';
import { servers, startService } from './servers.js';
import { serviceFolder } from './services.js';

const topic = ['--model', fixture('penguins.mjs'), '--partitions', '2', '--delay', '0', '--no-sitemaps'];

describe('the brokers', () => {
  let site;
  beforeEach(async () => (site = await serve({ '/': html('Home', 'penguin') })));
  const crawl = (...words) => dowser('crawl', site.url, '--dir', folderWith(), ...topic, ...words);

  it('give a clear error if they, or the index, refuse or stay silent', async () => {
    const [silent, closed] = [createServer((socket) => socket.on('error', () => {}).resume()), createServer()];
    await Promise.all([silent, closed].map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
    const [mute, shut] = [silent, closed].map((server) => `127.0.0.1:${server.address().port}`);
    closed.close();
    const results = await Promise.all([
      crawl('--kafka', shut),
      dowser('stage', 'clean', '--kafka', mute),
      crawl('--kafka', servers.kafka, '--name', newName(), '--index', `http://${shut}`),
    ]).finally(() => silent.close());
    assert.deepEqual(
      results.map(({ status }) => status),
      [1, 1, 1],
    );
    assert.match(results[0].stderr, new RegExp(`Kafka at ${shut} cannot be reached: .*ECONNREFUSED`));
    assert.match(results[1].stderr, new RegExp(`Kafka at ${mute} cannot be reached: .*(no answer|timed out)`));
    assert.match(results[2].stderr, new RegExp(`dowser: .*${shut}`));
    assert.equal(site.log.length, 0);
  });

  it("are checked for an operator's topics that would lose messages", async () => {
    const name = newName();
    const capture = { topic: `dowser.${name}.capture`, numPartitions: 3 };
    await withAdmin(servers.kafka, (admin) => admin.createTopics({ topics: [capture], waitForLeaders: false }));
    const { status, stderr } = await crawl('--kafka', servers.kafka, '--name', name);
    assert.equal(status, 1);
    for (const fault of [
      /has 3 partitions, and needs 2/,
      /cleanup.policy=delete, and needs compact/,
      /max.message.bytes=1048588/,
    ])
      assert.match(stderr, fault);
  });

  it('are reached over TLS with SASL, and no password is shown', async () => {
    const port = Number(servers.kafka.split(':')[1]);
    const login = { CA: join(serviceFolder('kafka', port), 'ca.pem'), USERNAME: 'dowser', PASSWORD: 'dowser-secret' };
    const words = ['--kafka', `127.0.0.1:${port + 1}`, '--name', newName()];
    const secured = (changes, ...command) => {
      const variables = Object.entries({ ...login, ...changes }).map(([name, value]) => [
        `DOWSER_KAFKA_${name}`,
        value,
      ]);
      const env = { ...process.env, ...Object.fromEntries(variables) };
      return promisify(execFile)(process.execPath, [MAIN, ...command, ...words], { env }).catch((failure) => failure);
    };
    const { stdout } = await secured({}, 'crawl', site.url, '--dir', folderWith(), ...topic, '--json');
    assert.equal(JSON.parse(stdout).relevant, 1);
    const [plain, wrong, untrusted] = await Promise.all(
      [{ MECHANISM: 'PLAIN' }, { PASSWORD: 'wrong-secret' }, { CA: '' }].map((changes) =>
        secured(changes, 'dead-letters'),
      ),
    );
    assert.match(plain.stderr, /^0 dead letters/);
    assert.match(wrong.stderr, /cannot be reached: SASL .*authentication failed/);
    assert.match(untrusted.stderr, /cannot be reached: .*self.signed certificate/);
    assert.doesNotMatch(wrong.stderr + untrusted.stderr, /-secret/);
  });

  it('hold replicas where there are several, and a crawl outlives one', async () => {
    const first = await startService('kafka', { BROKERS: '2' });
    const started = [first];
    const web = await growingWeb(4);
    try {
      started.push(await startService('kafka', { BROKERS: '2', JOIN: String(first.port) }));
      const where = ['--kafka', started.map(({ address }) => address).join(), '--name', 'twice', '--dir', folderWith()];
      const crawling = run(
        'crawl',
        ...web.seeds,
        ...where,
        ...topic,
        '--delay',
        '0.05',
        '--allow-net',
        '127.0.0.0/8',
        '--json',
      );
      await until(() => web.served() > 40);
      const { topics } = await withAdmin(first.address, (admin) => admin.fetchTopicMetadata());
      const partitions = topics.filter(({ name }) => name.startsWith('dowser.')).flatMap((one) => one.partitions);
      assert.ok(partitions.every(({ replicas }) => replicas.length === 2));
      assert.equal(new Set(partitions.map(({ leader }) => leader)).size, 2);

      await started[1].stop();
      const goal = web.served() + 100;
      await until(() => web.served() > goal);
      web.stopGrowing();
      const [{ ending, outcomes }] = (await crawling.done).lines;
      assert.deepEqual([ending, outcomes.relevant + outcomes['off-topic']], ['exhausted', web.pages.size]);
    } finally {
      web.close();
      for (const service of started.reverse()) await service.remove();
    }
  });
});
