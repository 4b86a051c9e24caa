import assert from 'node:assert/strict';
import { crawl, exportEntities } from '../../dist/index.js';
import { page, VESSEL } from '../entities/samples.js';
import { runtimeContract } from '../runtime/contract.js';
import { collect, fixture, folderWith } from '../support/scratch.js';
import { serve } from '../support/site.js';
import { newName } from './crawls.js';
import { servers } from './servers.js';

describe('a crawl on Kafka', () => {
  // The two kinds of index take turns.
  let crawls = 0;
  runtimeContract(() => ({
    kafka: servers.kafka,
    name: newName(),
    partitions: 2,
    index: ++crawls % 2 ? servers.elasticsearch : undefined,
  }));

  it('completes an entity from several pages', async () => {
    const site = await serve({
      '/': page('Grey Tern', '<p>IMO: 9074729<p><a href="/essay">more</a>'),
      '/essay': page('Ships', '<p>The Grey Tern has a length of 120 m.'),
    });
    const options = { dir: folderWith(), model: fixture('penguins.mjs'), minRelevance: 0, delay: 0, partitions: 1 };
    const entities = { types: { vessel: { attributes: VESSEL, key: 'imo' } } };
    await crawl({
      ...options,
      seeds: site.url,
      entities,
      kafka: servers.kafka,
      name: newName(),
      index: servers.elasticsearch,
    });
    const [{ attributes }] = await collect(exportEntities({ dir: options.dir }));
    assert.deepEqual(
      [attributes.imo, attributes.length].map(({ values }) => String(values[0].value)),
      ['9074729', '120'],
    );
  });
});
