// Dowser as a user gets it, in an empty folder outside the checkout. It runs on this Node, and on the one that
// DOWSER_TEST_NODE names. An install from git takes what is committed.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { serveSite } from '../../demo/site.js';
import { chineseFont, pdfOf } from '../support/pdf.js';
import { fileWith, folderWith } from '../support/scratch.js';

const run = promisify(execFile);
const NODES = [process.execPath, process.env.DOWSER_TEST_NODE].filter(Boolean);
/** Without what `npm run` says of the checkout. */
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))/.test(name)),
);

const SOURCES = {
  async 'the tarball'() {
    const folder = folderWith();
    await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder]);
    return join(folder, readdirSync(folder)[0]);
  },
  git: () => `git+${pathToFileURL('.')}`,
};

for (const [source, locate] of Object.entries(SOURCES)) {
  describe(`an install from ${source}`, () => {
    let cwd;
    before(async () => {
      cwd = folderWith({ 'package.json': '{}' });
      await run('npm', ['install', '--prefer-offline', '--no-audit', await locate()], { cwd, env: ENV });
    });

    it('brings nothing for a GPU or a browser', () => {
      for (const name of ['webgpu', 'gpu.js', 'gl', 'playwright-core'])
        assert.ok(!existsSync(join(cwd, 'node_modules', name)), name);
    });

    for (const node of NODES) {
      describe(`on ${node}`, () => {
        const env = { ...ENV, PATH: `${dirname(node)}${delimiter}${ENV.PATH}` };
        const dowser = (...words) => run('node_modules/.bin/dowser', words, { cwd, env });
        let model, dir;

        before(async () => {
          [model, dir] = ['diving.model', 'crawl'].map((name) => join(folderWith(), name));
          const site = await serveSite();
          await dowser('train', resolve('demo/examples.tsv'), '--out', model)
            .then(() => dowser('crawl', site.url, '--dir', dir, '--model', model, '--delay', '0'))
            .finally(site.close);
        });

        it('trains, crawls, and searches in both languages', async () => {
          const best = async (query) =>
            JSON.parse((await dowser('search', query, '--dir', dir, '--json', '--limit', '1')).stdout).url;
          assert.match(await best('decompression sickness'), /\/health\/(bends|chamber)$/);
          assert.match(await best('减压病'), /\/zh\/bends$/);
        });

        it('serves the console', async () => {
          const serving = spawn('node_modules/.bin/dowser', ['serve', '--dir', dir, '--port', '0'], { cwd, env });
          try {
            const [url] = String(await once(serving.stderr, 'data')).match(/http:\S+/);
            const text = async (path) => (await fetch(new URL(path, url))).text();
            assert.match(await text('/'), /app\.js/);
            assert.match(await text('/app.js'), /Preact/);
            assert.match(await text(`/api/search?q=${encodeURIComponent('减压病')}`), /zh\/bends/);
          } finally {
            serving.kill();
          }
        });

        it('reads a Chinese PDF', async () => {
          const sheet = 'BT /F2 12 Tf 50 750 Td <c7b1cbaed4b1bcf5d1b9b2a1> Tj ET';
          const pdf = fileWith('a.pdf', pdfOf([sheet], { font: chineseFont('GBK-EUC-H', 'GB1') }));
          assert.equal(JSON.parse((await dowser('clean', pdf)).stdout).text, '潜水员减压病');
        });

        it('says what to install for a GPU', () =>
          assert.rejects(
            dowser('train', resolve('demo/examples.tsv'), '--out', `${model}.gpu`, '--device', 'gpu'),
            ({ code, stderr }) => code === 1 && /npm install .*gpu\.js.* webgpu/.test(stderr),
          ));
      });
    }
  });
}
