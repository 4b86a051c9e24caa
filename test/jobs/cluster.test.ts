import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Allowance, censusOf, shareOut } from '../../jobs/cluster/budget.js';
import { divisionIn } from '../../jobs/cluster/options.js';
import { sharedOf } from '../../jobs/cluster/shared-options.js';
import { parseBrokers } from '../../runtime/kafka/brokers.js';
import { Layout } from '../../runtime/kafka/layout.js';

/** Three partitions with some pages each, their fetchers, and a steering process, each of which acts only when told. */
class Simulation {
  fetched = [0, 0, 0];
  reports = new Map();
  orders = { grants: {}, isScarce: false };
  term = 0;
  clock = 0;

  constructor(pages, maxPages) {
    Object.assign(this, { pages, maxPages }).rebalance(0);
  }

  total = (counts, partitions = [0, 1, 2]) => partitions.reduce((sum, partition) => sum + counts[partition], 0);

  /** The old fetchers die with whatever they had not reported. */
  rebalance(choice) {
    const term = ++this.term;
    this.fetchers = [[[0, 1, 2]], [[0], [1, 2]], [[0], [1], [2]]][choice % 3].map((partitions) => ({
      name: `${term}.${partitions[0]}`,
      partitions,
      allowance: new Allowance(this.total(this.fetched, partitions)),
    }));
  }

  fetch(choice) {
    const { partitions, allowance } = this.fetchers[choice % this.fetchers.length];
    for (const partition of partitions) {
      const room = allowance.maxPages - this.total(this.fetched, partitions);
      this.fetched[partition] += Math.min(room, choice, this.pages[partition] - this.fetched[partition]);
    }
  }

  report(choice) {
    const { name, partitions, allowance } = this.fetchers[choice % this.fetchers.length];
    const fetched = this.total(this.fetched, partitions);
    const state = { fetched, waiting: this.total(this.pages, partitions) - fetched, inFlight: 0 };
    allowance.granted = Math.max(allowance.granted, this.orders.grants[name] ?? 0);
    const account = allowance.review(state, this.orders.isScarce, (this.clock += 100));
    this.reports.set(name, { ...account, name, group: 'g', term: this.term, partitions: partitions.length, fetched });
  }

  steer() {
    const claims = [...this.reports.values()];
    const census = censusOf(claims, ['g'], 3);
    this.orders = shareOut(claims, census, this.orders.grants, this.maxPages, () => true);
    for (const { name } of census.superseded) this.reports.delete(name);
  }
}

describe('a crawl on Kafka', () => {
  it('never passes its budget, whoever dies when, and then spends all of it', () => {
    const acts = fc.tuple(
      fc.constantFrom('fetch', 'fetch', 'report', 'report', 'steer', 'steer', 'rebalance'),
      fc.nat(99),
    );
    const pages = fc.array(fc.nat(400), { minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(
        pages,
        fc.integer({ min: 1, max: 600 }),
        fc.array(acts, { size: 'large' }),
        (pages, maxPages, steps) => {
          const crawl = new Simulation(pages, maxPages);
          for (const [act, choice] of steps) {
            crawl[act](choice);
            assert.ok(crawl.total(crawl.fetched) <= maxPages);
          }
          for (let round = 60; round < 300; round++) for (const act of ['report', 'fetch', 'steer']) crawl[act](round);
          assert.equal(crawl.total(crawl.fetched), Math.min(maxPages, crawl.total(pages)));
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it('gives a pinned site, with the hosts under it, to its group', () => {
    const { pins } = divisionIn({
      pin: ['https://WWW.Example.org/ = Europe', '*.docs.example.org=asia, 例子.中国=asia'],
    });
    const layout = new Layout('crawl', { partitions: 5, pins });
    const groupOf = (host) =>
      layout.fetcherGroups.find((group) => layout.partitionsOfGroup(group).includes(layout.partitionOfHost(host)));
    assert.deepEqual(
      [
        'example.org',
        'a.b.example.org',
        'docs.example.org',
        'xn--fsqu00a.xn--fiqs8s',
        'notexample.org',
        'constructor',
      ].map(groupOf),
      ['europe', 'europe', 'asia', 'asia', 'default', 'default'],
    );
    assert.equal(layout.partitionOfHost('www.other.org'), layout.partitionOfHost('other.org'));
    assert.throws(() => divisionIn({ pin: 'example.org' }), /--pin takes SITE=GROUP/);
    assert.throws(() => divisionIn({ pin: ['a.org=x', 'www.a.org=y'] }), /a.org is pinned to two groups/);
  });

  it('reads brokers as people type them, and repeats no password', () => {
    assert.deepEqual(parseBrokers(['a:9093, b', 'PLAINTEXT://c:1/']), ['a:9093', 'b:9092', 'c:1']);
    assert.throws(() => parseBrokers('http://a:9092'), /is not a broker/);
    assert.throws(
      () => parseBrokers('me:hunter2@a:9092'),
      ({ message }) => message.includes('DOWSER_KAFKA_PASSWORD') && !message.includes('hunter2'),
    );
  });

  it('sends its workers no secret', () => {
    const secrets = { auth: 's', header: 's', cookie: 's', proxy: 's', engine: 's', token: 's' };
    assert.equal(JSON.stringify(sharedOf({ delay: 2, ...secrets })), '{"delay":2}');
  });
});
