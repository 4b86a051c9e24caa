import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { dowser, until } from '../support/command.js';
import { fixture, folderWith } from '../support/scratch.js';
import { html, redirect, serve } from '../support/site.js';
import { eventually, newName, run } from './crawls.js';
import { growingWeb } from './growing-web.js';
import { servers } from './servers.js';

const LATER_STAGES = ['clean', 'classify', 'summarize', 'index', 'analyse'];

describe('workers on Kafka', () => {
  let web, where, dir, crawl;
  beforeEach(async () => {
    web = await growingWeb(6);
    where = ['--kafka', servers.kafka, '--name', newName()];
    dir = folderWith();
    const topic = ['--model', fixture('penguins.mjs'), '--allow-net', '127.0.0.0/8', '--no-sitemaps'];
    crawl = (...words) =>
      run('crawl', ...web.seeds, '--dir', dir, ...where, ...topic, '--partitions', '4', '--json', ...words);
  });
  afterEach(() => web.close());
  const stagesOf = async () =>
    Object.fromEntries(
      (await dowser('status', '--dir', dir, '--json')).lines[0]?.stages.map((one) => [one.stage, one]) ?? [],
    );
  const moreServed = (count) => {
    const goal = web.served() + count;
    return until(() => web.served() >= goal);
  };

  it('lose no page and break no delay when a fetcher and the steering process are killed', async () => {
    const settings = ['--stages', 'none', '--index', servers.elasticsearch, '--delay', '0.1'];
    const [first, later] = [run('stage', 'fetch', ...where), run('stage', ...LATER_STAGES, ...where)];
    const steering = crawl(...settings);
    await moreServed(30);
    const [second, standby] = [run('stage', 'fetch', ...where), crawl(...settings)];
    await eventually(async () => standby.said().includes('Metrics') && (await stagesOf()).frontier.workers === 2);
    assert.match(standby.said(), /Another process is steering/);
    await moreServed(30);
    for (const { child } of [first, steering]) child.kill('SIGKILL');
    await moreServed(120);

    const [, url] = /Metrics are at (\S+)\/metrics/.exec(later.said());
    assert.match(await (await fetch(`${url}/metrics`)).text(), /^dowser_stage_pages_total{stage="clean"} [1-9]/m);
    assert.equal((await fetch(`${url}/health`)).status, 200);
    web.stopGrowing();
    const [result] = (await standby.done).lines;
    assert.deepEqual([result.ending, result.fetched], ['exhausted', web.pages.size]);
    const rows = (await dowser('export', '--dir', dir, '--all')).lines.filter(
      ({ outcome }) => outcome !== 'redirected',
    );
    assert.deepEqual(rows.map(({ url }) => url).sort(), [...web.pages].sort());
    assert.ok(rows.every(({ url, outcome }) => (outcome === 'relevant') === web.isAboutPenguins(url)));
    assert.ok(web.shortestGap() >= 100, `${web.shortestGap()} ms`);

    for (const { child } of [second, later]) child.kill('SIGTERM');
    assert.deepEqual([(await second.done).status, (await later.done).status], [0, 0]);
  });

  it('leave a pinned site to its group, keep secrets there, and share one budget', async () => {
    const pinned = await serve({ '/robots.txt': 'User-agent: *\nDisallow: /hidden', '/': html('Pinned', 'penguin') });
    // Its robots.txt is on the pinned host, which only the other group may ask.
    const other = await serve({
      '/robots.txt': redirect(`${pinned.url}/robots.txt`),
      '/open': html('Open'),
      '/hidden': html('Hidden'),
    });
    const seeds = [`${pinned.url}/`, ...['open', 'hidden'].map((path) => `http://localhost:${other.port}/${path}`)];
    const crawling = crawl(...seeds, '--pin', '127.0.0.1=Office', '--delay', '0.02', '--max-pages', '150');
    await moreServed(6);
    assert.equal(pinned.log.length, 0);
    run('stage', 'fetch', '--group', 'office', '--header', `${pinned.url}=X-Key: open-sesame`, ...where);
    const [result] = (await crawling.done).lines;
    assert.deepEqual([result.ending, result.fetched], ['budget', 150]);
    assert.equal(web.served() + pinned.paths().length + other.paths().length, 150);
    assert.ok(pinned.log.length > 0 && pinned.log.every(({ headers }) => headers['x-key'] === 'open-sesame'));
    assert.ok(!other.paths().includes('/hidden'));
    assert.match(
      (await crawl('--pin', 'example.org=office').done).stderr,
      /begun with --partitions 4 --pin 127.0.0.1=office/,
    );
    assert.match(
      (await dowser('stage', 'claen', ...where)).stderr,
      /has no stage "claen". It has: fetch, clean, classify/,
    );
  });

  it('stop fetching while a stage lags, which status shows', async () => {
    const site = await serve((path) => html(path, 'penguin'));
    const seeds = Array.from({ length: 200 }, (_, page) => `${site.url}/${page}`);
    web.stopGrowing();
    const crawling = crawl(...seeds, '--stages', 'fetch,clean,summarize', '--max-lag', '20', '--delay', '0.01');
    await until(() => site.paths().length + web.served() > 20);
    for (let seen; seen !== site.paths().length; await setTimeout(1500)) seen = site.paths().length;
    const { classify } = await eventually(async () => {
      const stages = await stagesOf();
      return stages.clean.lag === 0 && stages;
    });
    assert.ok(site.paths().length < 200);
    assert.deepEqual([classify.lag, classify.workers], [site.paths().length + web.served(), 0]);
    run('stage', 'classify', '--dir', dir);
    assert.equal((await crawling.done).lines[0].total, 206);
  });
});
