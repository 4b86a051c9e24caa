import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { classify, compare, crawl, exportLabels, label, replay, search, status, train } from 'dowser';
import { start } from '../support/command.js';
import { rowsIn } from '../support/rows.js';
import { collect, fileWith, fixture, folderWith } from '../support/scratch.js';
import { html, serveWeb } from '../support/site.js';
import { warcResponse } from '../support/warc.js';

const PENGUINS = { model: fixture('penguins.mjs'), delay: 0, threads: 1 };
const capturedIn = (dir) => String(gunzipSync(readFileSync(join(dir, 'capture', '000000000000000.warc.gz'))));

describe('a replay', () => {
  let site, dir, crawled;
  beforeEach(async () => {
    [site, dir] = [await serveWeb(60), folderWith()];
    await crawl({ dir, seeds: `${site.url}/0`, delay: 0, about: 'penguin ice', maxPages: 40 });
    crawled = await rowsIn(dir);
    site.log.length = 0;
  });

  it("gives exactly the crawl's rows with the crawl's model, and makes no request", async () => {
    const { generation, changed } = await replay({ sources: dir, about: 'penguin ice', adopt: true });
    assert.deepEqual([generation, changed.labels, changed.verdicts, site.log], [2, 0, 0, []]);
    assert.deepEqual(await rowsIn(dir), crawled);
  });

  it('changes what is searched only once adopted, which can be undone', async () => {
    const bread = { sources: dir, about: 'bread oven' };
    const found = async () => (await search({ dir, query: 'bread', limit: 99 })).length;
    assert.deepEqual([(await replay(bread)).changed.verdicts, await found()], [40, 0]);
    await replay({ ...bread, adopt: true });
    assert.equal(await found(), crawled.filter(({ outcome }) => outcome === 'off-topic').length);
    assert.equal((await replay({ sources: dir, about: 'penguin ice', adopt: true })).generation, 1);
    assert.deepEqual(await rowsIn(dir), crawled);
  });

  it('makes a new crawl of WARC files, which goes on from their links', async () => {
    const copy = folderWith();
    await replay({ ...PENGUINS, sources: join(dir, 'capture', '000000000000000.warc.gz'), dir: copy });
    assert.deepEqual(
      (await rowsIn(copy)).map(({ contentHash }) => contentHash),
      crawled.map(({ contentHash }) => contentHash),
    );
    assert.equal((await crawl({ dir: copy, delay: 0, allowNet: '127.0.0.1' })).total, 60);
    assert.equal(site.paths().length, 20);
  });

  it('adds pages to the live index when the model is the live one', async () => {
    const copy = folderWith();
    await replay({ ...PENGUINS, sources: dir, dir: copy, signal: AbortSignal.abort() });
    const { generation, live, total } = await replay({ ...PENGUINS, sources: dir, dir: copy });
    assert.deepEqual([generation, live, total], [1, true, 40]);
  });

  it("agrees with classify, which reads a crawl's folder too", async () => {
    const labels = await collect(classify({ inputs: dir, model: join(dir, 'generations', '1', 'model.dowser') }));
    const byUrl = (rows) => Object.fromEntries(rows.map(({ url, probabilities }) => [url, probabilities]));
    assert.deepEqual(byUrl(labels), byUrl(crawled));
  });

  it('says which pages flipped, why, and how each model agrees with the labels', async () => {
    await label({
      dir,
      labels: [
        { url: `${site.url}/0`, label: 'Relevant' },
        { url: `${site.url}/1`, label: 'other' },
      ],
    });
    const penguins = crawled.filter(({ outcome }) => outcome === 'relevant').length;
    const { changed } = await replay({ sources: dir, about: 'bread oven' });
    assert.deepEqual([changed.gained, changed.lost], [39 - penguins, penguins - 1]);
    assert.deepEqual(changed.agreement, {
      before: { labelled: 2, precision: 1, recall: 1 },
      after: { labelled: 2, precision: 0, recall: 0 },
    });

    const { pages, models } = await compare({
      sources: dir,
      models: [join(dir, 'generations/1/model.dowser')],
      about: 'bread oven',
    });
    assert.deepEqual([pages, models[0].verdicts], [40, 0]);
    assert.deepEqual(
      [models[1].gained, models[1].lost, models[1].agreement],
      [changed.gained, changed.lost, changed.agreement],
    );
    const gained = [...changed.flips, ...models[1].flips].filter(({ after }) => after.outcome === 'relevant');
    assert.ok(gained.length > 0 && gained.every(({ words }) => /bread|oven/.test(words[0].word)));
  });

  it('obeys labels over every model, and gives them as examples', async () => {
    const outcomeOf = async (path) => (await rowsIn(dir)).find(({ url }) => url === site.url + path).outcome;
    await label({ dir, labels: fileWith('labels.csv', `URL;Label\n${site.url}/0;other\n${site.url}/1;relevant\n`) });
    await replay({ sources: dir, about: 'penguin', adopt: true });
    assert.deepEqual([await outcomeOf('/0'), await outcomeOf('/1')], ['off-topic', 'relevant']);

    const examples = (await collect(exportLabels({ dir }))).map((example) => JSON.stringify(example)).join('\n');
    const trained = await train({ examples: fileWith('examples.jsonl', examples), out: join(folderWith(), 'model') });
    assert.deepEqual([trained.examples, trained.labels.toSorted()], [2, ['other', 'relevant']]);

    await label({ dir, labels: [{ url: `${site.url}/0`, label: null }] });
    assert.equal(await outcomeOf('/0'), 'relevant');
    await assert.rejects(label({ dir, labels: [{ url: `${site.url}/999`, label: 'other' }] }), /has not been fetched/);
  });
});

describe('a description', () => {
  it('is refined as a crawl grows, and a replay comes to the same', async () => {
    const site = await serveWeb(130, (page) => (page % 3 ? `flour yeast crust${page % 7}` : 'krill flippers rookery'));
    const [dir, about] = [folderWith(), 'penguin ice'];
    const { total, relevant } = await crawl({ dir, seeds: `${site.url}/0`, delay: 0, about, threads: 1 });
    const { generations } = await status({ dir });
    assert.deepEqual([total, relevant, generations.length, generations[0].id > 1], [130, 44, 1, true]);
    assert.equal(site.paths().length, 130);
    const crawled = await rowsIn(dir);
    await replay({ sources: dir, about, adopt: true, threads: 1 });
    assert.deepEqual(await rowsIn(dir), crawled);
    await replay({ sources: dir, about, adopt: true, threads: 1, refine: false });
    assert.notDeepEqual((await rowsIn(dir))[0].probabilities, crawled[0].probabilities);
    // A refinement falls due at once, before this topic is live.
    assert.equal((await crawl({ dir, delay: 0, about: 'bread oven', threads: 1 })).relevant, 86);
  });
});

describe('a replay of archives', () => {
  const ARCHIVE = Array.from({ length: 3000 }, (_, at) =>
    warcResponse(`http://a.test/${at}`, html(`Page ${at}`, at % 100 ? 'bread '.repeat(2000) : 'penguin')),
  ).join('');

  it('goes on where it was stopped, and adds nothing twice', async () => {
    const [dir, sources, stop] = [folderWith(), fileWith('a.warc', ARCHIVE), new AbortController()];
    const model = fileWith(
      'slow.mjs',
      `export default { labels: ['penguins'], classify: (pages) => new Promise((done) => setTimeout(done, 40, pages.map(() => ({ penguins: 1 })))) };`,
    );
    const first = await replay({
      model,
      threads: 1,
      dir,
      sources,
      signal: stop.signal,
      onProgress: () => stop.abort(),
    });
    assert.ok(!first.finished && first.total > 0 && first.total < 3000, `stopped after ${first.total}`);
    assert.equal((await replay({ model, dir, sources })).total, 3000);
    assert.equal(capturedIn(dir).match(/WARC-Type: response/g).length, 3000);
  });

  it('keeps only the relevant pages of standard input', async () => {
    const dir = folderWith();
    const { child, done } = start('replay', '-', '--model', PENGUINS.model, '--dir', dir, '--only-relevant', '--json');
    child.stdin.end(ARCHIVE);
    assert.deepEqual((await done).lines[0].outcomes, { relevant: 30 });
    assert.doesNotMatch(capturedIn(dir), /bread/);
  });
});

describe('a folder of release 0.1.0', () => {
  it('opens whole, and takes a new generation', async () => {
    const dir = folderWith();
    cpSync(fixture('released/0.1.0'), dir, { recursive: true });
    const before = await rowsIn(dir);
    assert.equal((await search({ dir, query: 'decompression sickness' }))[0].title, 'Decompression sickness');
    const { generation, changed } = await replay({
      sources: dir,
      model: join(dir, 'generations/1/model.dowser'),
      adopt: true,
    });
    assert.deepEqual([generation, changed.labels, changed.verdicts], [2, 0, 0]);
    assert.equal((await status({ dir })).total, before.length);
  });
});
