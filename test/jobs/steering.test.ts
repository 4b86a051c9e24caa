import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crawl, replay, why } from 'dowser';
import { dowser } from '../support/command.js';
import { named, QUICKLY } from '../support/crawls.js';
import { fixture, folderWith } from '../support/scratch.js';
import { html, serve, serveWeb } from '../support/site.js';

describe('steering a crawl', () => {
  it("remembers its scope and a user's scorer, says why of each URL, and takes up what a wider scope lets in", async () => {
    const other = await serve({ '/': html('Other', 'penguin') });
    const away = `${named('other.test', other)}/`;
    const site = await serve({
      '/': html('Home', 'bread', ['/longer-name', '/b', '/print', '/private', away]),
      '/b': html('B', 'penguin', ['/b/c']),
      '/b/c': html('C', 'penguin'),
      '/longer-name': html('Long', 'bread'),
    });
    const [dir, home] = [folderWith(), named('site.test', site)];
    const rules = { sameSite: true, denyPattern: 'private', strategy: fixture('short-addresses.mjs') };
    await crawl({ ...QUICKLY, ...rules, dir, seeds: home, maxPages: 2 });
    assert.deepEqual(site.paths(), ['/', '/b']);
    const waiting = await why({ dir, url: `${home}/b/c` });
    assert.deepEqual([waiting.state, waiting.path.map(({ origin }) => origin)], ['waiting', ['seed', 'link', 'link']]);
    assert.equal(waiting.scores['breadth-first'], 0.333);

    await crawl({ ...QUICKLY, dir });
    const reasons = await Promise.all(
      [`${home}/print`, `${home}/private`, away].map(async (url) => (await why({ dir, url })).reason),
    );
    assert.deepEqual(reasons, ['mine dropped it', 'the pattern /private/ is denied', "it is on no seed's site"]);
    assert.equal((await why({ dir, url: `${home}/nowhere` })).state, 'unknown');
    const { stdout } = await dowser('why', `${home}/b/c`, '--dir', dir);
    assert.match(
      stdout,
      /was fetched\. It is relevant \(0\.900\)[^]*seed[^]*link "more" +\S+\/b +0\.900[^]*short +0\.0/,
    );

    await crawl({ ...QUICKLY, dir, scope: false, strategy: 'best-first' });
    assert.deepEqual([site.paths().slice(4).sort(), other.paths()], [['/print', '/private'], ['/']]);

    await replay({ sources: dir, about: ['bread'], adopt: true });
    assert.equal((await why({ dir, url: `${home}/b` })).relevant, false);
  });

  it('stops at its relevant pages, bytes or time', async () => {
    const site = await serveWeb(3000, () => 'x'.repeat(1000));
    const options = { ...QUICKLY, dir: folderWith(), seeds: `${site.url}/0` };
    const first = await crawl({ ...options, maxRelevant: 5 });
    assert.ok(first.ending === 'relevant' && first.relevant >= 5 && first.relevant < 12, `${first.relevant}`);
    const second = await crawl({ ...options, maxBytes: 60_000 });
    assert.ok(second.ending === 'bytes' && second.fetched >= 50 && second.fetched < 65, `${second.fetched}`);
    assert.equal((await crawl({ ...options, delay: 600, maxTime: 0.2 })).ending, 'time');
  });

  it('refuses a strategy or limit that cannot be right', async () => {
    for (const wrong of [
      { strategy: 'best' },
      { strategy: fixture('penguins.mjs') },
      { maxDepth: 1.5 },
      { maxTime: NaN },
    ])
      await assert.rejects(crawl({ ...QUICKLY, dir: folderWith(), seeds: 'http://127.0.0.1:1/', ...wrong }), {
        name: 'UsageError',
      });
  });

  it('compares strategies on its capture, and lends what they learn there to another crawl', async () => {
    const linksOf = (page) => [1, 2, 3, 4].map((step) => (4 * page + step) % 120);
    const pageAt = (path) => {
      const page = Number(path.slice(1));
      const links = linksOf(page).map((to) => `<a href="/${to}">${to % 4 ? 'loaf' : 'colony'}</a><p>`);
      return page < 120 ? `${html('Page', page % 4 ? 'bread' : 'penguin')}${links.join('')}` : undefined;
    };
    const [site, dir] = [await serve(pageAt), folderWith()];
    await crawl({ ...QUICKLY, dir, seeds: `${site.url}/1` });
    const plot = join(folderWith(), 'harvest.svg');
    const { lines } = await dowser(
      'simulate',
      dir,
      '--strategy',
      'breadth-first',
      '--strategy',
      'default',
      '--plot',
      plot,
      '--json',
      '--threads',
      '1',
    );
    assert.deepEqual(
      lines.map(({ strategy, found }) => [strategy, found]),
      [
        ['breadth-first', 30],
        ['default', 30],
      ],
    );
    assert.ok(lines[1].harvestRate > lines[0].harvestRate);
    assert.equal(readFileSync(plot, 'utf8').match(/<polyline/g).length, 2);

    const next = await serve(pageAt);
    await crawl({
      ...QUICKLY,
      dir: folderWith(),
      seeds: `${next.url}/1`,
      strategy: 'q-bayes',
      learnFrom: dir,
      maxPages: 2,
    });
    assert.deepEqual(next.paths(), ['/1', '/8']);
  });
});
