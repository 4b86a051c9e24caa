import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { dowser, launch, start, until } from '../support/command.js';
import { fileWith, fixture, folderWith } from '../support/scratch.js';
import { html, serve, serveWeb } from '../support/site.js';

const TOPIC = ['--model', fixture('penguins.mjs'), '--delay', '0'];

describe('the command line', () => {
  it('runs the demo: train, crawl, and search in both languages', async () => {
    const { status, stdout } = await launch(process.execPath, ['demo/run.js']).done;
    assert.equal(status, 0);
    assert.match(stdout, /1\. Decompression sickness\n[^]*1\. 認識減壓病\n/);
    const [{ evidence }] = (
      await dowser(
        'classify',
        fileWith('a.txt', 'The diver had bubbles of nitrogen.'),
        '--model',
        'demo/out/diving.model',
        '--explain',
      )
    ).lines;
    assert.ok(evidence.some(({ word, weight }) => word === 'nitrogen' && weight > 0));
    const titles = (await dowser('export', '--dir', 'demo/out/crawl')).lines.map(({ title }) => title);
    assert.deepEqual(
      ['Nitrogen narcosis', 'Winter soup', '周末包饺子'].map((title) => titles.includes(title)),
      [true, false, false],
    );
  });

  it('exits with 0 for help, 1 for a failure and 2 for misuse', async () => {
    const runs = await Promise.all([
      dowser('crawl', '--help'),
      dowser('status', '--dir', folderWith()),
      dowser('classify', 'missing.html', '--model', fixture('penguins.mjs')),
      dowser('crawl', '--dir', folderWith(), '--max-page', '1'),
      dowser('crawl', 'http://127.0.0.1:9/', '--dir', folderWith()),
    ]);
    assert.deepEqual(
      runs.map(({ status }) => status),
      [0, 1, 1, 2, 2],
    );
    assert.match(
      runs.map(({ stderr }) => stderr).join(''),
      /holds no crawl.*\n.*missing\.html does not exist\.\n.*\n.*Did you mean --max-pages.*\n.*Say what to look for/,
    );
  });

  it('says why, when no page could be fetched', async () => {
    const site = await serve({ '/robots.txt': 'User-agent: *\nDisallow: /' });
    const { status, stderr } = await dowser('crawl', site.url, '--dir', folderWith(), ...TOPIC);
    assert.deepEqual(
      [status, stderr.split('\n').at(-2)],
      [1, `dowser: No page could be fetched. ${site.url}/ is disallowed: robots.txt.`],
    );
  });

  it("ends though a user's classifier keeps a timer", async () => {
    const model = fileWith(
      'mine.mjs',
      "setInterval(() => {}, 100); export const labels = ['a']; export const classify = async (pages) => pages.map(() => ({ a: 1 }));",
    );
    const site = await serve({ '/': html('Home') });
    assert.equal(
      (await dowser('crawl', site.url, '--dir', folderWith(), '--model', model, '--delay', '0', '--json')).lines[0]
        .relevant,
      1,
    );
  });

  it('cleans and classifies in input order, with a line for every input', async () => {
    const folder = folderWith({ 'b.html': html('B', 'penguin', ['x']), 'a/2.txt': 'bread', 'a/10.pdf': '%PDF-1.7' });
    const inputs = [join(folder, 'b.html'), join(folder, 'a')];
    const classified = (await dowser('classify', ...inputs, '--model', fixture('penguins.mjs'))).lines;
    assert.deepEqual(
      classified.map(({ path, label, outcome }) => [path.slice(folder.length + 1), label ?? outcome]),
      [
        ['b.html', 'penguins'],
        ['a/2.txt', 'other'],
        ['a/10.pdf', 'damaged'],
      ],
    );
    const [{ title, text, links, xhtml }] = (await dowser('clean', '--xhtml', ...inputs)).lines;
    assert.deepEqual([title, text, links[0].url], ['B', 'penguin\nmore', 'x']);
    assert.match(xhtml, /<html xmlns=.*<p>penguin<\/p>/);
  });

  it("keeps a page's text as text in every export, and on the terminal", async () => {
    const title = '=cmd("a") &lt;b&gt; 企鹅\x9b2J';
    const [site, dir] = [await serve({ '/': html(title, '@penguin, "x"<p>]]&gt;') }), folderWith()];
    await dowser('crawl', site.url, '--dir', dir, ...TOPIC);
    const [row] = parse((await dowser('export', '--dir', dir, '--format', 'csv')).stdout, { bom: true, columns: true });
    assert.deepEqual(
      [row.title.slice(0, 17), row.text, row.language],
      ['\'=cmd("a") <b> 企鹅', '\'@penguin, "x"\n]]>', 'und'],
    );
    assert.match(`${row.id} ${row.contentHash} ${row.fetchedAt}`, /^[\da-f]{32} [\da-f]{64} \d{4}-.*Z$/);
    assert.match(
      (await dowser('export', '--dir', dir, '--format', 'xml')).stdout,
      /<title>=cmd\(&quot;a&quot;\) &lt;b&gt; 企鹅[^]*<p>]]&gt;<\/p>/,
    );
    assert.doesNotMatch((await dowser('search', 'penguin', '--dir', dir)).stdout, /\x9b/);
  });

  it('stops cleanly at Ctrl-C, is readable while it runs, and goes on afterwards', async () => {
    const [site, dir] = [await serveWeb(600, undefined, 10), folderWith()];
    const crawl = ['crawl', `${site.url}/0`, '--dir', dir, ...TOPIC];
    const stateNow = async () => (await dowser('status', '--dir', dir, '--json')).lines[0];
    const { child, done } = start(...crawl, '--concurrency', '1');
    await until(() => site.log.length > 20);
    assert.equal((await stateNow()).state, 'running');
    child.kill('SIGINT');
    assert.equal((await done).status, 0);
    const { state, total, fetched, stages } = await stateNow();
    assert.deepEqual([state, total, stages.at(-1).pages], ['stopped', fetched, fetched]);
    assert.equal((await dowser(...crawl, '--json')).lines[0].total, 600);
    assert.ok(site.paths().length <= 601, 'only the request that was in flight is made again');
  });

  it('benchmarks every stage and names the slowest', async () => {
    const [{ pages, stages, topology, bottleneck }] = (await dowser('bench', '--max-pages', '40', '--json')).lines;
    assert.deepEqual(
      stages.map(({ stage }) => stage),
      ['frontier', 'fetch', 'capture', 'clean', 'tokenize', 'encode', 'classify', 'summarize', 'index'],
    );
    assert.ok(pages === 40 && [...stages, topology].every(({ pagesPerSecond }) => pagesPerSecond > 0));
    assert.equal(bottleneck, stages.toSorted((a, b) => a.pagesPerSecond - b.pagesPerSecond)[0].stage);
  });

  it("benchmarks a crawl's pages without asking their site", async () => {
    const [site, dir] = [await serveWeb(50), folderWith()];
    await dowser('crawl', `${site.url}/0`, '--dir', dir, ...TOPIC, '--max-pages', '20');
    assert.equal((await dowser('bench', dir, '--json')).lines[0].pages, 20);
    assert.equal(site.paths().length, 20);
  });
});
