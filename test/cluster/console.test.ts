import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { crawl, serve, status, why } from 'dowser';
import { folderWith } from '../support/scratch.js';
import { serveWeb } from '../support/site.js';
import { newName } from './crawls.js';
import { servers } from './servers.js';

describe('a crawl on Kafka from a description', () => {
  it('is refined, explained, and searched and labelled in the console', async () => {
    const site = await serveWeb(130, (page) => (page % 3 ? `flour yeast crust${page % 7}` : 'krill flippers rookery'));
    const dir = folderWith();
    const cluster = { kafka: servers.kafka, name: newName(), partitions: 2, index: servers.elasticsearch };
    const { relevant } = await crawl({ dir, seeds: `${site.url}/0`, about: 'penguin ice', delay: 0, ...cluster });
    assert.deepEqual([relevant, (await status({ dir })).generations.map(({ id }) => id)], [44, [2]]);
    assert.equal((await why({ dir, url: `${site.url}/5` })).path[0].url, `${site.url}/0`);

    const served = await serve({ dir, port: 0 });
    const call = async (method, path, body) =>
      (await fetch(`${served.url}api/${path}`, { method, body: JSON.stringify(body) })).json();
    try {
      assert.equal((await call('GET', 'crawl')).crawl.fetched, 130);
      const { hits, total } = await call('GET', 'search?q=krill');
      assert.equal(total, 44);
      assert.match(await (await fetch(`${served.url}api/pages/${hits[0].id}/copy`)).text(), /krill/);
      await call('PUT', `labels/${hits[0].id}`, { label: 'other' });
      while ((await call('GET', 'search?q=krill')).total === 44) await setTimeout(250);
      assert.equal((await call('GET', `pages/${hits[0].id}`)).outcome, 'off-topic');
    } finally {
      await served.close();
    }
  });
});
