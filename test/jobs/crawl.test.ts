import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
// The built library, as users import it.
import { crawl, search, status } from 'dowser';
import { rowsIn } from '../support/rows.js';
import { fixture, folderWith } from '../support/scratch.js';
import { html, redirect, serve, serveWeb } from '../support/site.js';

const PENGUINS = { model: fixture('penguins.mjs'), delay: 0, threads: 1 };
const outcomesIn = async (dir) =>
  Object.fromEntries((await rowsIn(dir)).map(({ url, outcome }) => [new URL(url).pathname, outcome]));

describe('a crawl', () => {
  it('ends every URL in an outcome, and asks for each once', async () => {
    let asked = 0;
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /private',
      '/': html('Home', 'bread', [
        '/zipped',
        '/zipped#again',
        '/%7Aipped',
        '/moved',
        '/gone',
        '/private',
        '/logo',
        '/flaky',
        '/poison',
        'mailto:a@a.test',
      ]),
      '/zipped': (_, response) =>
        response
          .writeHead(200, { 'content-encoding': 'gzip', 'content-type': 'text/html' })
          .end(gzipSync(html('Zipped', 'penguin'))),
      '/moved': redirect('/new/place'),
      '/new/place': html('New', 'penguin', ['beside']),
      '/new/beside': html('Beside', 'bread'),
      '/logo': (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end('png'),
      '/flaky': (_, response) => (asked++ ? response.end(html('At last', 'penguin')) : response.writeHead(500).end()),
      '/poison': html('Poison', 'THROW'),
    });
    const dir = folderWith();
    const { ending, relevant } = await crawl({ ...PENGUINS, dir, seeds: site.url });
    assert.deepEqual([ending, relevant], ['exhausted', 3]);
    assert.deepEqual(await outcomesIn(dir), {
      '/': 'off-topic',
      '/flaky': 'relevant',
      '/gone': 'http-error',
      '/logo': 'unsupported-type',
      '/moved': 'redirected',
      '/new/beside': 'off-topic',
      '/new/place': 'relevant',
      '/poison': 'dead-letter',
      '/private': 'disallowed',
      '/zipped': 'relevant',
    });
    assert.deepEqual(site.paths().sort(), [
      '/',
      '/flaky',
      '/flaky',
      '/gone',
      '/logo',
      '/moved',
      '/new/beside',
      '/new/place',
      '/poison',
      '/zipped',
    ]);
  });

  it('is polite by default', async () => {
    const site = await serve({ '/': html('Home') });
    await crawl({ dir: folderWith(), seeds: site.url, about: 'penguins' });
    assert.deepEqual(
      site.log.map(({ path }) => path),
      ['/robots.txt', '/', '/sitemap.xml'],
    );
    assert.ok(site.log[1].at - site.log[0].at >= 1000);
  });

  it('follows no link, redirect or name into a private address until it is allowed', async () => {
    const inner = await serve({ '/linked': 'a', '/redirected': 'b', '/named': 'c' });
    const site = await serve({
      '/': html('Home', '', [`${inner.url}/linked`, '/out', `http://inner.test:${inner.port}/named`]),
      '/out': redirect(`${inner.url}/redirected`),
    });
    const options = {
      ...PENGUINS,
      dir: folderWith(),
      seeds: `http://seed.test:${site.port}/`,
      resolve: async () => [{ address: '127.0.0.1', family: 4 }],
    };
    const { outcomes, remedies } = await crawl(options);
    assert.deepEqual([outcomes['address-refused'], inner.log], [3, []]);
    assert.match(remedies['address-refused'], /--allow-net/);
    assert.equal((await crawl({ ...options, allowNet: '127.0.0.0/8' })).outcomes['address-refused'], undefined);
    assert.deepEqual(inner.paths().sort(), ['/linked', '/named', '/redirected']);
  });

  it('counts its budget over all its runs, and goes on with neither seeds nor topic', async () => {
    const [site, dir] = [await serveWeb(100), folderWith()];
    assert.equal((await crawl({ ...PENGUINS, dir, seeds: `${site.url}/0`, maxPages: 20 })).ending, 'budget');
    await crawl({ ...PENGUINS, dir, seeds: `${site.url}/0`, maxPages: 20 });
    assert.equal(site.paths().length, 20);
    const { ending, total, relevant } = await crawl({ dir, delay: 0 });
    assert.deepEqual([ending, total, relevant, site.paths().length], ['exhausted', 100, 34, 100]);
  });

  it('sets apart a page in a language that the description does not cover, until one does', async () => {
    const site = await serve({
      '/': html('Penguins', 'The penguin is a bird of the south, and penguins swim.', ['/zh', '/bread']),
      '/bread': html('Bread', 'The dough is left to rise, and then it is baked.'),
      '/zh': html('企鵝', '企鵝是不會飛的鳥類，企鵝生活在南極。'),
    });
    const dir = folderWith();
    await crawl({ dir, seeds: site.url, delay: 0, about: 'penguin birds' });
    assert.deepEqual(await outcomesIn(dir), { '/': 'relevant', '/bread': 'off-topic', '/zh': 'other-language' });
    assert.match((await status({ dir })).remedies['other-language'], /\(zh\).*--about/);

    await crawl({ dir, delay: 0, about: ['penguin birds', '企鹅 鸟类'] });
    assert.deepEqual(
      (await search({ dir, query: '南极' })).map(({ title }) => title),
      ['企鵝'],
    );
    assert.equal(site.paths().length, 3);
  });

  it('refuses a folder that is in use, and frees it afterwards', async () => {
    const [dir, stop] = [folderWith(), new AbortController()];
    let second;
    const site = await serve({
      '/': () =>
        (second = crawl({ ...PENGUINS, dir })
          .catch((error) => error)
          .finally(() => stop.abort())),
    });
    assert.equal((await crawl({ ...PENGUINS, dir, seeds: site.url, signal: stop.signal })).ending, 'stopped');
    assert.match((await second).message, /is in use by another crawl/);
    assert.equal((await crawl({ ...PENGUINS, dir, signal: stop.signal })).waiting, 1);
  });

  it('checks its options before it writes anything', async () => {
    const dir = folderWith();
    const refuses = (options, message) =>
      assert.rejects(crawl({ dir, seeds: 'http://127.0.0.1:9/', ...options }), message);
    await refuses({}, /Say what to look for/);
    await refuses({ ...PENGUINS, seeds: [] }, /needs a seed/);
    await refuses({ ...PENGUINS, about: 'x' }, /not both/);
    await refuses({ ...PENGUINS, topic: 'walruses' }, /no label "walruses".*penguins, other/);
    await refuses({ ...PENGUINS, delay: NaN }, /delay must be a number/);
    await refuses({ ...PENGUINS, allowNet: 'lan' }, /"lan" is not a network/);
    assert.deepEqual(readdirSync(dir), []);
  });

  it('leaves alone a folder of the same layout that is not its own, or is newer', async () => {
    const options = { ...PENGUINS, seeds: 'http://127.0.0.1:9/' };
    const dir = folderWith({ 'generations/1/precious': 'x' });
    await assert.rejects(crawl({ ...options, dir }), /is not a crawl's folder/);
    writeFileSync(join(dir, 'dowser.json'), '{"version":99}');
    await assert.rejects(crawl({ ...options, dir }), /newer Dowser/);
  });
});
