import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { clean as cleanFiles, UsageError } from 'dowser';
import { clean } from 'dowser/clean';
import { launch } from '../support/command.js';
import { collect, fileWith } from '../support/scratch.js';
import { html } from '../support/site.js';

const body = html('Penguins', 'The penguin is on the ice.', ['/more']);

/** A source without end, which counts what is taken from it. */
function endless(wait = () => {}) {
  const state = { taken: 0, isClosed: false };
  async function* pages() {
    try {
      for (; ; await wait()) yield { body, url: `http://a/${++state.taken}` };
    } finally {
      state.isClosed = true;
    }
  }
  return { state, pages: pages() };
}

describe('dowser/clean', () => {
  it('gives what the command gives', async () => {
    const path = fileWith('page.html', body);
    const extras = { markdown: true, fullText: true, xhtml: true };
    const [[alone], [filed]] = [
      await collect(clean([{ body }], extras)),
      await collect(cleanFiles({ inputs: path, ...extras })),
    ];
    assert.deepEqual({ path, ...alone }, filed);
  });

  it('decodes bytes, leaves text as it is, and gives a reason for what is no page', async () => {
    const gbk = Buffer.concat([Buffer.from('<title>'), Buffer.from('c6f3b6ec', 'hex'), Buffer.from('</title>')]);
    const results = await collect(
      clean([
        { body: new Uint8Array(gbk), contentType: 'text/html; charset=gbk' },
        { body: '<meta charset=gbk><title>企鹅</title><a href=../b>b</a>', url: 'http://a/x/y' },
        { body: 'GIF89a', contentType: 'image/gif' },
        { body: Buffer.alloc(17 * 2 ** 20, 'a') },
      ]),
    );
    assert.deepEqual(
      results.map(({ title, outcome }) => title ?? outcome),
      ['企鹅', '企鹅', 'unsupported-type', 'too-large'],
    );
    assert.deepEqual([results[1].url, results[1].links[0].url], ['http://a/x/y', 'http://a/b']);
    for (const wrong of [body, null, { body, url: 'a/b' }]) await assert.rejects(collect(clean([wrong])), UsageError);
  });

  it('takes nothing from the source while its reader is slow, and closes it when the reader leaves', async () => {
    const { state, pages } = endless();
    let read = 0;
    for await (const { url } of clean(pages)) {
      await setTimeout(10);
      assert.deepEqual([url, state.taken], [`http://a/${++read}`, read]);
      if (read === 3) break;
    }
    assert.deepEqual(state, { taken: 3, isClosed: true });
  });

  it('stops at its signal, whether the source never waits or never answers', async () => {
    const [busy, stuck] = [endless(), endless(() => new Promise(() => {}))];
    for (const { pages } of [busy, stuck]) {
      const stop = new AbortController();
      void setTimeout(50).then(() => stop.abort(new Error('enough')));
      await assert.rejects(collect(clean(pages, { signal: stop.signal })), /enough/);
    }
    await setTimeout(1);
    assert.deepEqual([busy.state.isClosed, stuck.state.taken], [true, 1]);
    const unread = endless();
    await assert.rejects(collect(clean(unread.pages, { signal: AbortSignal.abort() })), { name: 'AbortError' });
    assert.equal(unread.state.taken, 0);
  });

  it('loads no database, Kafka, GPU or HTTP code', async () => {
    const UNWANTED = /libsql|CREATE TABLE|kafkajs|@elastic|gpu\.js|webgpu|undici|playwright|worker_threads/;
    /** Of the files that V8 compiled, those that are such code or name it. */
    async function unwantedIn(entry) {
      const probe = fileURLToPath(new URL('loaded-code.mjs', import.meta.url));
      const { status, lines } = await launch(process.execPath, [probe, entry]).done;
      assert.equal(status, 0);
      const files = lines[0].map((url) => (url.startsWith('file:') ? fileURLToPath(url) : url));
      return files.filter((file) => UNWANTED.test(file + readFileSync(file, 'utf8')));
    }
    assert.deepEqual(await unwantedIn('dowser/clean'), []);
    assert.notDeepEqual(await unwantedIn('dowser'), []);
  });
});
