import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { adopt, crawl, exportLabels, exportPages, search, searchEntities, status, why, wrappers } from 'dowser';
import { collect, fixture, folderWith } from '../support/scratch.js';
import { html } from '../support/site.js';

const SITE = 'http://127.0.0.1:18420';
/** What that release exported from the folder, and found in it. */
const answers = JSON.parse(readFileSync(fixture('released/0.2.0-answers.json'), 'utf8'));

describe('a folder of release 0.2.0', () => {
  const dir = folderWith();
  before(() => cpSync(fixture('released/0.2.0'), dir, { recursive: true }));

  it('exports and finds what that release did, with the same scores', async () => {
    assert.deepEqual(
      await collect(exportPages({ dir, all: true })),
      answers.pages.map((page) => ({ ...page, fields: {} })),
    );
    const rounded = (hits) => hits.map((hit) => ({ ...hit, score: hit.score.toPrecision(9) }));
    for (const [query, hits] of Object.entries(answers.searches))
      assert.deepEqual(rounded(await search({ dir, query })), rounded(hits), query);
  });

  it('keeps its labels, wrappers, entities, and the evidence for what waits', async () => {
    const labels = await collect(exportLabels({ dir }));
    assert.deepEqual(labels.map(({ url, label }) => `${url} ${label}`).sort(), [
      `${SITE}/bread other`,
      `${SITE}/zh seabirds`,
    ]);
    assert.equal((await wrappers({ dir })).length, 1);
    assert.equal((await searchEntities({ dir, type: 'book', query: 'publisher:tern year:>2015' })).length, 1);
    const { state, links } = await why({ dir, url: `${SITE}/later/all` });
    assert.deepEqual([state, ...links.map(({ anchor }) => anchor)], ['waiting', ...Array(3).fill('with all the rest')]);
  });

  it('goes on with its crawl, and back to its first generation', async () => {
    const asked = [];
    const server = createServer(({ url }, response) => {
      asked.push(url);
      const page = html(`Colony ${url}`, 'Penguins and puffins breed in a seabird colony with kittiwakes.', [
        '/book/4',
      ]);
      response.writeHead(url.startsWith('/later') ? 200 : 404, { 'content-type': 'text/html' }).end(page);
    });
    await once(server.listen(new URL(SITE).port, '127.0.0.1'), 'listening');
    try {
      await crawl({ dir, seeds: [], maxPages: 100, delay: 0, threads: 1, allowNet: '127.0.0.1' });
    } finally {
      server.close().closeAllConnections();
    }
    assert.ok(asked.includes('/later/all') && asked.includes('/later/0'));
    assert.ok(!asked.includes('/moult') && !asked.includes('/book/4'), 'a fetched or forgotten page was asked for');
    const found = async () => (await search({ dir, query: 'kittiwakes' })).map(({ url }) => url).sort();
    const later = await found();
    assert.ok(later.length > 0);
    await adopt({ dir, generation: 1 });
    assert.deepEqual([(await status({ dir })).generations[0].live, await found()], [true, later]);
  });
});
