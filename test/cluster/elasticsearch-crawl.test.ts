import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { exportPages } from '../../jobs/export.js';
import { replay } from '../../jobs/replay.js';
import { search } from '../../jobs/search.js';
import { status } from '../../jobs/status.js';
import { indexAddressOf } from '../../store/folder.js';
import { dropIndex } from '../../store/indexes.js';
import { collect, fixture, folderWith } from '../support/scratch.js';
import { servers } from './servers.js';

describe('a folder whose index is on Elasticsearch', () => {
  it('gives what it would on SQLite, and moves its alias when a model is adopted', async () => {
    const [sources, local, dir] = [folderWith(), folderWith(), folderWith()];
    cpSync(fixture('released/0.1.0'), sources, { recursive: true });
    const options = { sources, about: 'diving medicine', threads: 1 };
    await replay({ ...options, dir: local });
    await replay({ ...options, dir, index: servers.elasticsearch });

    const pagesIn = async (dir) =>
      (await collect(exportPages({ dir, all: true })))
        .map((page) => ({ ...page, position: 0 }))
        .sort((a, b) => a.id.localeCompare(b.id));
    const found = async (dir) => (await search({ dir, query: 'diving' })).map(({ url }) => url).sort();
    assert.deepEqual(await pagesIn(dir), await pagesIn(local));
    assert.deepEqual(await found(dir), await found(local));
    assert.notDeepEqual(await found(dir), []);

    await replay({ sources: dir, about: 'diving medicine', minRelevance: 0, adopt: true, threads: 1 });
    const { index, relevant } = await status({ dir });
    const aliased = await (await fetch(`${index.url}/_alias/${index.alias}`)).json();
    assert.deepEqual(Object.keys(aliased), [`${index.alias}.2`]);
    assert.ok(relevant > (await status({ dir: local })).relevant);
    for (const generation of [1, 2]) await dropIndex(indexAddressOf(dir, generation));
  });
});
