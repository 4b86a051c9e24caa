import assert from 'node:assert/strict';
import { search } from 'dowser';
import { until } from '../support/command.js';
import { crawled } from '../support/crawls.js';
import { html, serve } from '../support/site.js';

/** A site of texts that can be changed, with an ETag for each. A number is a status. */
async function serveTexts(texts) {
  const statuses = {};
  const site = await serve((path) => (request, response) => {
    const text = path === '/' ? `Bread ${Object.keys(texts).length}` : (texts[path] ?? 404);
    const etag = `"${Buffer.from(String(text)).toString('hex').slice(-40)}"`;
    statuses[path] = typeof text === 'number' ? text : request.headers['if-none-match'] === etag ? 304 : 200;
    const page = html(path, text, path === '/' ? Object.keys(texts) : []);
    response.writeHead(statuses[path], { 'content-type': 'text/html', etag }).end(page);
  });
  return { ...site, statuses };
}

const LOGIN = '</p><h1>Log in</h1><form method="post"><input name="user"><input type="password" name="pw"></form>';
const summary = (changes) => changes.map(({ change, url }) => `${change} ${new URL(url).pathname}`).sort();

describe('watching', () => {
  it('does one conditional round with refresh, and the index follows', async () => {
    const texts = Object.fromEntries(
      ['/same', '/edited', '/removed', '/forbidden', '/locked'].map((path) => [path, `A penguin at ${path}`]),
    );
    const site = await serveTexts(texts);
    const { dir } = await crawled(site.url);
    Object.assign(texts, { '/edited': 'A penguin has hatched', '/added': 'A new penguin' });
    Object.assign(texts, { '/removed': 410, '/forbidden': 403, '/locked': LOGIN });
    site.log.length = 0;

    const told = [];
    const { changes, rows, fetched } = await crawled([], { dir, refresh: true, onChange: (page) => told.push(page) });
    assert.deepEqual(summary(told), ['changed /edited', 'gone /removed', 'new /added']);
    assert.deepEqual([changes, fetched], [{ new: 1, changed: 1, gone: 1 }, 7]);
    assert.deepEqual([site.paths().sort(), site.statuses['/same']], [['/', ...Object.keys(texts)].sort(), 304]);
    for (const path of ['/same', '/forbidden', '/locked']) assert.equal(rows[path].text, `A penguin at ${path}`);
    assert.equal((await search({ dir, query: 'hatched' })).length, 1);

    texts['/removed'] = 'A penguin at /removed';
    const again = await crawled([], { dir, refresh: true, maxPages: 1 });
    assert.equal(again.rows['/removed'].outcome, 'relevant');
  });

  it('goes on until it is stopped, and reports each change as it comes', async () => {
    const texts = { '/news': 'A penguin' };
    const [site, stop, told] = [await serveTexts(texts), new AbortController(), []];
    const options = { watch: true, revisitMin: 0.05, revisitMax: 0.2, signal: stop.signal };
    const crawling = crawled(site.url, { ...options, onChange: (page) => told.push(page) });
    await until(() => told.length === 1);
    Object.assign(texts, { '/news': 'Another penguin', '/extra': 'A third penguin' });
    await until(() => told.length === 3);
    stop.abort();
    assert.equal((await crawling).ending, 'stopped');
    assert.deepEqual(summary(told), ['changed /news', 'new /extra', 'new /news']);
  });
});
