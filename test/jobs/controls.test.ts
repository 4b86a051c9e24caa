import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { adopt, crawl, forget, label, replay, status } from 'dowser';
import { until } from '../support/command.js';
import { rowsIn } from '../support/rows.js';
import { fileWith, folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';

/** A chain of pages that ends only when it is told to. Every third is about penguins. */
async function serveChain() {
  const chain = { isEnding: false };
  const site = await serve((path) => {
    const page = Number(path.slice(1));
    if (Number.isNaN(page)) return undefined;
    const text = `${page % 3 ? 'The bread is in the oven.' : 'The penguin is on the ice.'} secret${page}x`;
    return html(`Page ${page}`, text, chain.isEnding ? [] : [`/${page + 1}`]);
  });
  return Object.assign(chain, site);
}

const everythingIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => String(path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)))
    .join();

describe('a running crawl', () => {
  let site, dir, running;
  const goesOn = () =>
    until(
      (
        (now) => () =>
          site.paths().length > now + 4
      )(site.paths().length),
    );
  const finish = () => Object.assign(site, { isEnding: true }) && running;
  beforeEach(async () => {
    [site, dir] = [await serveChain(), folderWith()];
    running = crawl({ dir, seeds: `${site.url}/0`, about: 'penguin ice', delay: 0.03, threads: 1, refine: false });
    await goesOn();
  });
  afterEach(finish);

  it('adopts a model and goes back, and neither generation lacks a page', async () => {
    const firstOutcome = async () => (await rowsIn(dir))[0].outcome;
    const { live } = await replay({ sources: dir, about: 'bread oven', refine: false, adopt: true, threads: 1 });
    assert.deepEqual([live, await firstOutcome()], [true, 'off-topic']);
    await goesOn();
    assert.deepEqual([await adopt({ dir, generation: 'previous' }), await firstOutcome()], [1, 'relevant']);
    await goesOn();

    const { ending, total } = await finish();
    assert.deepEqual([ending, total], ['exhausted', site.paths().length]);
    const { changed } = await replay({ sources: dir, about: 'bread oven', refine: false, adopt: true });
    assert.equal(changed.verdicts, total);
  });

  it('goes on with its model if the new one cannot be opened', async () => {
    const model = fileWith(
      'model.mjs',
      `export default { labels: ['all'], classify: (pages) => pages.map(() => ({ all: 1 })) };`,
    );
    const { generation } = await replay({ sources: dir, model, threads: 1 });
    rmSync(model);
    await assert.rejects(adopt({ dir, generation }), /model\.mjs/);
    await goesOn();
    assert.deepEqual(
      [(await finish()).total, (await status({ dir })).generations.map(({ live }) => live)],
      [site.paths().length, [true, false]],
    );
  });

  it('forgets a page for good', async () => {
    await replay({ sources: dir, about: 'bread oven', refine: false, threads: 1 });
    while ((await status({ dir })).total < 5) await goesOn();
    await label({ dir, labels: [{ url: `${site.url}/3`, label: 'relevant' }] });
    assert.equal((await forget({ dir, target: `${site.url}/3` })).removed, 1);
    await goesOn();
    await finish();
    assert.deepEqual([everythingIn(dir).includes('secret3x'), everythingIn(dir).includes('secret6x')], [false, true]);

    const { total } = await crawl({ dir, seeds: `${site.url}/3`, delay: 0 });
    assert.deepEqual([total, site.paths().filter((path) => path === '/3')], [site.paths().length - 1, ['/3']]);
    await forget({ dir, target: '127.0.0.1' });
    assert.deepEqual([await rowsIn(dir), everythingIn(dir).includes('secret')], [[], false]);
  });
});
