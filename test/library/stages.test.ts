import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { adopt, label, replay, search } from 'dowser';
import { settleStages } from '../../jobs/settings/added-stages.js';
import { amended, judgedPageOf } from '../../page/amendment.js';
import { pageWith } from '../../schemas/page.js';
import { generationPath } from '../../store/folder.js';
import { dowser, launch, MAIN } from '../support/command.js';
import { crawled, rowsOf } from '../support/crawls.js';
import { fileWith, fixture, folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';

const stageWith = (process, name = 'mine') =>
  fileWith('mine.mjs', `export default { name: '${name}', process: ${process} };`);
const marking = (mark) => stageWith(`() => ({ fields: { mark: '${mark}' } })`);
const marksIn = (rows) =>
  Object.keys(rows)
    .sort()
    .map((path) => rows[path].fields.mark);
const twoPages = () => serve({ '/': html('One', 'penguin', ['/2']), '/2': html('Two', 'penguin') });

describe("a stage's answer", () => {
  const visit = { id: '1', url: 'http://a/b/c', fetchedAt: 0 };
  function answered(answer, verdict = 'off-topic', isLabelled = false) {
    const page = pageWith({ url: visit.url, text: 'Title\nText', layout: 'h1' });
    const item = { visit, page, source: new Uint8Array(), judgement: { label: 'other', relevance: 0.2, verdict } };
    const shown = judgedPageOf({ ...item, fields: { earlier: 1 } });
    return amended({ ...item, fields: { earlier: 1 } }, shown, answer(shown), isLabelled);
  }

  it('may be nothing, some changes, or the whole page', () => {
    for (const answer of [() => {}, () => null, (page) => page, () => ({ title: undefined })])
      assert.deepEqual(
        answered(answer),
        answered(() => ({})),
      );
    const { page, fields } = answered((page) => ({
      ...page,
      mainText: 'Text',
      fields: { more: true, none: undefined },
    }));
    assert.deepEqual([page.mainText, page.layout, fields], ['Text', '', { earlier: 1, more: true }]);
  });

  it("overrules the model, but neither a person's label nor noindex", () => {
    const verdictOf = (...given) => answered(() => ({ relevant: true }), ...given).judgement;
    assert.deepEqual(verdictOf(), { label: 'other', relevance: 1, verdict: 'relevant' });
    assert.deepEqual([verdictOf('off-topic', true).verdict, verdictOf('noindex').verdict], ['off-topic', 'noindex']);
  });

  it('has its links spelt as the frontier needs them', () => {
    const links = ['../d#top', 'http://'].map((url) => ({ url, anchor: '', context: '', nofollow: false }));
    assert.deepEqual(answered(() => ({ links })).page.links, [{ ...links[0], url: 'http://a/d' }]);
  });

  it('is refused by name if it is wrong', () => {
    for (const [answer, cause] of [
      [false, /object of changes/],
      [{ relevent: true }, /cannot set "relevent"/],
      [{ url: 'http://b/' }, /cannot set "url"/],
      [{ date: 'May' }, /date is wrong/],
      [{ fields: { price: NaN } }, /fields.price is wrong/],
      [{ links: ['http://b/'] }, /links.0 is wrong/],
    ])
      assert.throws(() => answered(() => answer), cause);
  });
});

describe('an added stage', () => {
  it('stays with its generation through a resumed crawl, a replay and an adoption', async () => {
    const site = await twoPages();
    const { dir } = await crawled(site.url, { addStage: pathToFileURL(marking('first')).href, maxPages: 1 });
    assert.deepEqual(marksIn((await crawled([], { dir })).rows), ['first', 'first']);
    await replay({ sources: dir, addStage: marking('second'), adopt: true });
    assert.deepEqual(marksIn(await rowsOf(dir)), ['second', 'second']);
    await adopt({ dir, generation: 'previous' });
    assert.deepEqual(marksIn(await rowsOf(dir)), ['first', 'first']);
    const { rows } = await crawled([], { dir, model: undefined, addStage: false });
    assert.deepEqual(
      [marksIn(rows), site.paths()],
      [
        [undefined, undefined],
        ['/', '/2'],
      ],
    );
  });

  it('may have been compiled to CommonJS', async () => {
    const code =
      "Object.defineProperty(exports, '__esModule', { value: true }); exports.default = { name: 'old', process() {} };";
    assert.equal((await settleStages({ addStage: fileWith('old.cjs', code) }))[0].name, 'old');
  });

  it('is refused before anything is written, if it is missing or no stage', async () => {
    for (const [addStage, cause] of [
      ['missing.mjs', /missing.mjs does not exist/],
      [{ name: 'mine', process() {} }, /by its .js or .ts file/],
      [fixture('penguins.mjs'), /is not a stage/],
      [stageWith('() => {}', 'index'), /"index" is taken/],
      [stageWith('() => {}', 'my stage'), /letters, digits and hyphens/],
      [[marking('a'), marking('b')], /"mine" is taken/],
    ]) {
      const dir = join(folderWith(), 'new');
      await assert.rejects(crawled('http://127.0.0.1:1/', { dir, addStage }), { name: 'UsageError', message: cause });
      assert.throws(() => readFileSync(dir), { code: 'ENOENT' });
    }
  });

  it('is named when it has gone, and the crawl can still be read', async () => {
    const addStage = marking('gone');
    const { dir } = await crawled((await twoPages()).url, { addStage, maxPages: 1 });
    rmSync(addStage);
    await assert.rejects(crawled([], { dir }), /The stage .*mine.mjs does not exist/);
    assert.equal((await search({ dir, query: 'gone' })).length, 1);
  });
});

describe("someone else's crawl", () => {
  it('cannot name a generation outside its folder', () => {
    assert.throws(() => generationPath('crawl', '../..'), /id is no number/);
  });

  it('runs none of the modules that it names until they are trusted', async () => {
    const site = await twoPages();
    const { dir } = await crawled(site.url, { maxPages: 1 });
    const [manifest, theirs] = [join(dir, 'dowser.json'), join(dir, 'theirs.mjs')];
    const own = JSON.parse(readFileSync(manifest, 'utf8'));
    writeFileSync(theirs, "console.error('IT RAN'); export default { name: 'theirs', process() {} };");
    const goOn = () => dowser('crawl', '--dir', dir, '--delay', '0', '--allow-net', '127.0.0.1');

    for (const naming of [{ model: '../../theirs.mjs' }, { stages: [{ name: 'theirs', module: theirs }] }]) {
      writeFileSync(manifest, JSON.stringify({ ...own, generations: [{ ...own.generations[0], ...naming }] }));
      await assert.rejects(label({ dir, labels: [{ url: site.url, label: 'other' }] }), /dowser trust/);
      const { status, stderr } = await goOn();
      assert.deepEqual([status, /theirs.mjs.*dowser trust/.test(stderr), /IT RAN/.test(stderr)], [1, true, false]);
    }
    assert.equal((await dowser('trust', theirs)).status, 0);
    const { status, stderr } = await goOn();
    assert.deepEqual([status, /IT RAN/.test(stderr)], [0, true]);
  });

  it('has no login sent to the servers that it names until they are trusted', async () => {
    const [site, theirs] = [await twoPages(), await serve({})];
    const { dir } = await crawled(site.url, { maxPages: 1 });
    const manifest = join(dir, 'dowser.json');
    const own = JSON.parse(readFileSync(manifest, 'utf8'));
    const status = () =>
      launch('env', ['DOWSER_INDEX_PASSWORD=secret', process.execPath, MAIN, 'status', '--dir', dir]).done;
    let connections = 0;
    const broker = createServer((socket) => socket.destroy(void connections++)).unref();
    await once(broker.listen(0, '127.0.0.1'), 'listening');

    const cluster = { brokers: [`127.0.0.1:${broker.address().port}`], name: 'theirs' };
    for (const naming of [{ cluster }, { index: { url: theirs.url, name: 'theirs', owner: '0' } }]) {
      writeFileSync(manifest, JSON.stringify({ ...own, ...naming }));
      assert.match((await status()).stderr, /DOWSER_INDEX_PASSWORD is set.*127\.0\.0\.1.*dowser trust/);
    }
    assert.deepEqual([connections, theirs.log.length], [0, 0]);
    assert.equal((await dowser('trust', theirs.url)).status, 0);
    await status();
    assert.match(theirs.log[0].headers.authorization, /^Basic /);
  });
});
