import assert from 'node:assert/strict';
import { crawl, why } from 'dowser';
import { openCrawl } from '../../jobs/cluster/open.js';
import { read } from '../../runtime/kafka/reader.js';
import { until } from '../support/command.js';
import { crawled } from '../support/crawls.js';
import { collect, folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';
import { newName } from './crawls.js';
import { servers } from './servers.js';

const onKafka = () => ({ kafka: servers.kafka, name: newName(), partitions: 1, sitemaps: false });
const summary = (changes) => changes.map(({ change, url }) => `${change} ${new URL(url).pathname}`).sort();

/** The keys of the messages that a generation has fed back to the frontier. */
async function keysFedBack(dir) {
  const { brokers, layout, offsets } = await openCrawl({ dir });
  const starts = await offsets.starts([{ topic: layout.stage(1, 'frontier'), partition: 0 }]);
  const deliveries = await collect(read(brokers, starts, brokers.closed, await offsets.ends(starts)));
  brokers.close();
  return deliveries.flatMap(({ messages }) => messages.map(({ key }) => String(key)));
}

describe('steering on Kafka', () => {
  it('watches until it is stopped, and refreshes once, though its budget is spent', async () => {
    const texts = { '/news': 'A penguin', '/same': 'An old penguin' };
    const site = await serve((path) => (request, response) => {
      const text = path === '/' ? `Bread ${Object.keys(texts).length}` : texts[path];
      const status = !text ? 404 : request.headers['if-none-match'] === `"${text}"` ? 304 : 200;
      const page = html(path, text, path === '/' ? Object.keys(texts) : []);
      response.writeHead(status, { 'content-type': 'text/html', etag: `"${text}"` }).end(page);
    });
    const [stop, told] = [new AbortController(), []];
    const onChange = (page) => told.push(page);
    const watch = { watch: true, revisitMin: 0.1, revisitMax: 0.2, signal: stop.signal, onChange };
    const watching = crawled(site.url, { ...onKafka(), ...watch, maxPages: 4 });
    await Promise.race([watching, until(() => told.length === 2)]);
    Object.assign(texts, { '/news': 'Another penguin', '/extra': 'A third penguin' });
    await Promise.race([watching, until(() => told.length === 4)]);
    stop.abort();
    const { dir, ending, rows } = await watching;
    assert.equal(ending, 'stopped');
    assert.deepEqual(summary(told.splice(0)), ['changed /news', 'new /extra', 'new /news', 'new /same']);

    // Compaction keeps a key's last message, which for an unchanged page must still be its links and score.
    const keys = await keysFedBack(dir);
    assert.ok(site.paths().filter((path) => path === '/same').length > 1);
    assert.equal(keys.filter((key) => key === rows['/same'].id).length, 1);

    Object.assign(texts, { '/news': '', '/extra': 'A fourth penguin' });
    site.log.length = 0;
    const { changes } = await crawled([], { dir, refresh: true, maxPages: 4, sitemaps: false, onChange });
    assert.deepEqual([summary(told), changes], [['changed /extra', 'gone /news'], { new: 0, changed: 1, gone: 1 }]);
    assert.deepEqual(site.paths().sort(), ['/', '/extra', '/news', '/same']);
  });

  it("begins from a search engine's results, and asks again when it has run out of links", async () => {
    const site = await serve({
      '/nest': html('Nest', 'Penguins on the ice eat krill and fish', ['/colony']),
      '/colony': html('Colony', 'Penguins on the ice eat krill and fish'),
      '/late': html('Late', 'Penguins on the ice eat krill and fish'),
    });
    const engine = await serve(() => (_, response) => {
      const url = site.url + (site.paths().includes('/colony') ? '/late' : '/nest');
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results: [{ url }] }));
    });
    const dir = folderWith();
    const about = 'penguins ice krill fish';
    const options = { dir, about, engine: `searxng:${engine.url}`, delay: 0, allowNet: '127.0.0.1' };
    const { ending, relevant } = await crawl({ ...onKafka(), ...options });
    assert.deepEqual([ending, relevant, site.paths()], ['exhausted', 3, ['/nest', '/colony', '/late']]);
    assert.match((await why({ dir, url: `${site.url}/late` })).path[0].by, / for ".*penguins/);
  });

  it('learns from an earlier crawl before it starts', async () => {
    const pageAt = (path) => {
      const page = Number(path.slice(1));
      const targets = [1, 2, 3, 4].map((step) => (4 * page + step) % 120);
      const links = targets.map((to) => `<a href="/${to}">${to % 4 ? 'loaf' : 'colony'}</a><p>`);
      return page < 120 ? html('Page', page % 4 ? 'bread' : 'penguin') + links.join('') : undefined;
    };
    const [earlier, site] = [await serve(pageAt), await serve(pageAt)];
    const { dir: learnFrom } = await crawled(`${earlier.url}/1`);
    await crawled(`${site.url}/1`, { ...onKafka(), strategy: 'q-bayes', learnFrom, maxPages: 2 });
    // Unlearned, it would take the first link, /5.
    assert.deepEqual(site.paths(), ['/1', '/8']);
  });
});
