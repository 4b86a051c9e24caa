import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { crawl, exportFile, exportPages, replay, search, status, wrappers } from '../../dist/index.js';
import { withControls } from '../../jobs/folder/open-controls.js';
import { until } from '../support/command.js';
import { collect, fileWith, fixture, folderWith } from '../support/scratch.js';
import { html, redirect, serve, serveWeb } from '../support/site.js';

const model = fixture('penguins.mjs');
const rowsOf = (dir) => collect(exportPages({ dir, all: true }));
const outcomesOf = async (dir) =>
  Object.fromEntries((await rowsOf(dir)).map(({ url, outcome }) => [new URL(url).pathname, outcome]));

/** What a crawl does, whichever runtime runs it. `placed` gives the options that put a new crawl on that runtime. */
export function runtimeContract(placed) {
  const anew = (options) => ({
    dir: folderWith(),
    model,
    delay: 0,
    render: false,
    sitemaps: false,
    ...placed(),
    ...options,
  });

  it('gives each URL one outcome, takes a page of the largest size, and exports its capture', async () => {
    // Noise, so that compression cannot make it fit where it would not otherwise.
    const large = `${html('Large', 'The penguin is on the ice. '.repeat(50_000))}<!--${randomBytes(11e6).toString('base64')}-->`;
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /private',
      '/': html('Home', 'Bread', ['/old', '/private', '/missing', '/large', '/throws', '/exits']),
      '/old': redirect('/new'),
      '/new': html('企鹅', 'The emperor penguin'),
      '/large': large.padEnd(16 * 2 ** 20),
      '/throws': html('Bad', 'THROW'),
      '/exits': html('Worse', 'EXIT'),
    });
    const options = anew({ seeds: site.url });
    const { dir } = options;
    assert.equal((await crawl(options)).ending, 'exhausted');
    assert.deepEqual(await outcomesOf(dir), {
      '/': 'off-topic',
      '/old': 'redirected',
      '/new': 'relevant',
      '/private': 'disallowed',
      '/missing': 'http-error',
      '/large': 'relevant',
      '/throws': 'dead-letter',
      '/exits': 'dead-letter',
    });
    assert.equal(new Set(site.paths()).size, site.paths().length);
    assert.equal((await search({ dir, query: 'emperor' }))[0].title, '企鹅');
    assert.equal((await status({ dir })).state, 'exhausted');
    const warc = Buffer.concat(await collect(exportFile({ dir, format: 'warc' })));
    assert.ok(warc.includes(large) && warc.includes('Disallow: /private'));
    assert.equal(warc.toString('latin1').match(/^WARC-Target-URI/gm).length, 9);
  });

  it('keeps the delay, spends exactly its budget, and goes on from there', async () => {
    const site = await serveWeb(30);
    const options = anew({ seeds: `${site.url}/0`, delay: 0.05, maxPages: 11 });
    const first = await crawl(options);
    assert.deepEqual([first.ending, first.fetched, first.total, site.paths().length], ['budget', 11, 11, 11]);
    const second = await crawl({ dir: options.dir, delay: 0.05, sitemaps: false });
    assert.deepEqual([second.ending, second.fetched, second.relevant, site.paths().length], ['exhausted', 30, 10, 30]);
    assert.ok(site.log.slice(1).every(({ at }, before) => at - site.log[before].at >= 50));
  });

  it('adopts a model during a crawl and goes back, and neither generation lacks a page', async () => {
    let last = Infinity;
    const site = await serve((path) => {
      const page = Number(path.slice(1));
      const text = page % 2 ? 'The bread is in the oven.' : 'The penguin is on the ice.';
      return page >= 0 ? html(`Page ${page}`, text, page < last ? [`/${page + 1}`] : []) : undefined;
    });
    const options = anew({ seeds: `${site.url}/0`, delay: 0.02, refine: false });
    const { dir } = options;
    const crawling = crawl(options);
    const goesOn = async () => {
      const goal = site.paths().length + 3;
      await Promise.race([crawling, until(() => site.paths().length >= goal)]);
    };
    const relevantPaths = async () =>
      Object.entries(await outcomesOf(dir)).flatMap(([path, outcome]) => (outcome === 'relevant' ? path : []));
    await goesOn();
    const replayed = await replay({ sources: dir, about: 'bread in the oven', refine: false, adopt: true });
    assert.deepEqual([replayed.generation, replayed.live], [2, true]);
    await goesOn();
    assert.ok((await relevantPaths()).includes('/1'));
    await withControls(dir, (controls) => controls.adopt(1));
    last = site.paths().length + 3;
    assert.equal((await crawling).ending, 'exhausted');

    assert.deepEqual(
      (await relevantPaths()).sort(),
      site
        .paths()
        .filter((path) => path.slice(1) % 2 === 0)
        .sort(),
    );
    const { openIndex, reading } = await import('../../jobs/folder/collection.js');
    for (const id of [1, 2])
      assert.equal(
        (await reading(openIndex(dir, { id }), (index) => collect(index.scan()))).length,
        last + 1,
        `generation ${id}`,
      );
  });

  it('can be paused, given seeds and stopped, and forgets a page for good', async () => {
    const site = await serve((path) =>
      html(path, 'penguin', /^\/\d+$/.test(path) ? [`/${Number(path.slice(1)) + 1}`] : []),
    );
    const stop = new AbortController();
    const options = anew({ seeds: `${site.url}/0`, delay: 0.02 });
    const { dir } = options;
    const crawling = crawl({ ...options, signal: stop.signal });
    await Promise.race([crawling, until(() => site.paths().length > 3)]);
    await withControls(dir, async (controls) => {
      await controls.pause(true);
      for (let seen; seen !== site.paths().length; await setTimeout(700)) seen = site.paths().length;
      assert.ok((await controls.pulse()).running);
      await controls.addSeeds([`${site.url}/added`]);
      await setTimeout(300);
      assert.ok(!site.paths().includes('/added'));
      await controls.pause(false);
      await until(() => site.paths().includes('/added'));
      stop.abort();
      assert.equal((await crawling).ending, 'stopped');

      const row = (await rowsOf(dir)).find(({ url }) => url === `${site.url}/1`);
      assert.match(Buffer.from((await controls.visitAt(row)).body).toString(), /<title>\/1</);
      await controls.forget({ url: row.url });
      assert.equal(await controls.visitAt(row), undefined);
      assert.ok(!(await collect(controls.captured())).some(({ visit }) => visit.url === row.url));
    });
    await crawl({ ...options, seeds: `${site.url}/1`, maxPages: site.paths().length + 3 });
    assert.equal(site.paths().filter((path) => path === '/1').length, 1);
    const outcomes = await outcomesOf(dir);
    assert.deepEqual([outcomes['/0'], outcomes['/1'], outcomes['/2']], ['relevant', undefined, 'relevant']);
  });

  it('extracts the records of relevant pages, by a wrapper that a person can correct', async () => {
    const rows = (word) => [1, 2, 3].map((row) => `<tr><td>The ${word} ${row}<td>${row}00<td>On the ice`).join('');
    const list = (word) => `<table><tr><th>Name<th>Pairs<th>Place${rows(word)}</table>`;
    const site = await serve({ '/': html('Birds', '', ['/bread']) + list('penguin'), '/bread': list('bread') });
    const options = anew({ seeds: site.url, extract: true });
    const { dir } = options;
    const firstFields = async () =>
      (await rowsOf(dir)).sort((a, b) => a.url.length - b.url.length).map(({ records }) => records?.[0]?.fields);
    await crawl(options);
    assert.deepEqual(await firstFields(), [{ Name: 'The penguin 1', Pairs: '100', Place: 'On the ice' }, undefined]);
    const correct = fileWith('mine.json', JSON.stringify((await wrappers({ dir }))[0]).replace('{Pairs}', '{count}'));
    await replay({ sources: dir, model, correct, adopt: true });
    assert.equal((await firstFields())[0].count, '100');
  });

  it("passes each page through the user's own stages", async () => {
    const rows = [1, 2, 3].map((row) => `<tr><td>The secret penguin ${row}<td>${row}00<td>On the ice`).join('');
    const site = await serve({
      '/': html('Home', 'Bread', ['/list', '/drop', '/throw', '/promote', '/demote', '/unlinked']),
      '/list': `<title>List</title><table><tr><th>Name<th>Pairs<th>Place${rows}</table>`,
      '/drop': html('Drop', 'penguin', ['/beyond']),
      '/throw': html('Throw', 'penguin'),
      '/promote': html('Promote', 'Bread'),
      '/demote': html('Demote', 'penguin'),
    });
    const addStage = ['editor.ts', 'counter.mjs'].map((name) => new URL(`../library/${name}`, import.meta.url).href);
    const options = anew({ seeds: site.url, extract: true, addStage });
    const { dir } = options;
    const { stages } = await crawl(options);
    assert.match(stages.map(({ stage }) => stage).join(), /extract,editor,counter,summarize/);
    assert.deepEqual(await outcomesOf(dir), {
      '/': 'off-topic',
      '/list': 'relevant',
      '/drop': 'dropped',
      '/throw': 'dead-letter',
      '/promote': 'relevant',
      '/demote': 'off-topic',
    });
    const rowOf = async (path) => (await rowsOf(dir)).find(({ url }) => url.endsWith(path));
    const fields = { habitat: 'floes', records: 3, hasTable: true, earlier: 3, hasHtml: true };
    assert.deepEqual((await rowOf('/list')).fields, fields);
    assert.match((await rowOf('/throw')).detail, /editor: cannot edit this/);
    for (const query of ['floes', 'redacted']) assert.equal((await search({ dir, query }))[0].title, 'List');
  });

  it('takes in an archive, and crawls on from its links', async () => {
    const site = await serveWeb(12);
    const local = { dir: folderWith(), seeds: `${site.url}/0`, model, delay: 0, sitemaps: false, maxPages: 4 };
    await crawl(local);
    const archive = fileWith(
      'pages.warc',
      Buffer.concat(await collect(exportFile({ dir: local.dir, format: 'warc' }))),
    );
    const options = anew({ allowNet: '127.0.0.1' });
    assert.equal((await replay({ ...options, sources: archive })).total, 4);
    assert.equal((await crawl(options)).total, 12);
    assert.equal(site.paths().length, 12);
  });
}
