// This needs Chromium, at /usr/bin/chromium or where `DOWSER_BROWSER` says.
import assert from 'node:assert/strict';
import { serve as serveConsole, status } from 'dowser';
import { chromium } from 'playwright-core';
import { folderWith } from '../support/scratch.js';
import { html, serve } from '../support/site.js';

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';
const ESCAPED = MARKUP.replaceAll('<', '&lt;');
const HOSTILE_PATH = `/hostile?"'${MARKUP}`;
const WORDS = {
  penguin: 'penguin colony krill chicks flippers rookery antarctic swimming feathers eggs'.split(' '),
  hockey: 'hockey puck goalie rink skates penalty league playoffs coach stick'.split(' '),
  bread: 'bread oven flour yeast dough crust baker loaf kneading wheat'.split(' '),
};

/** A third of the pages are on hockey, which a description with the word "ice" mistakes for the topic. */
function textOf(page) {
  const [subject, words] = Object.entries(WORDS)[page % 3];
  const drawn = Array.from({ length: 40 }, (_, at) => words[(page * at + at * at + page) % words.length]);
  return `This is a page about the ${subject}. ${subject === 'bread' ? '' : 'It is on the ice, and the ice is cold.'} The ${drawn.join(' and the ')}.`;
}

describe('the console in a browser', () => {
  it('walks from a description to an adopted model and back, and shows hostile pages as text', async () => {
    const outside = await serve({});
    const hostile = `<title>penguin ${ESCAPED}</title><link rel=preconnect href=${outside.url}><link rel=stylesheet href=${outside.url}/css>
      <meta http-equiv=refresh content="600;url=${outside.url}/"><style>p { background: url(${outside.url}/background) }</style>
      <h1>penguin ${ESCAPED}</h1><p>${textOf(0)} hostile ${ESCAPED}</p><script>alert(3); fetch('${outside.url}/script')</script>
      <img src=${outside.url}/image alt="${MARKUP}" onerror=alert(4)><iframe src=${outside.url}/frame></iframe><meta name=robots content=nofollow>`;
    const site = await serve((path) => {
      if (path.startsWith('/hostile')) return hostile;
      const page = Number(path.slice(1));
      return page < 60
        ? html(
            `Page ${page}`,
            textOf(page),
            [1, 2, 3].map((step) => `/${(3 * page + step) % 60}`),
          )
        : undefined;
    });
    const dir = folderWith();
    const served = await serveConsole({ dir, port: 0 });
    const browser = await chromium.launch({ executablePath: process.env.DOWSER_BROWSER ?? '/usr/bin/chromium' });
    try {
      const page = await browser.newPage({ locale: 'en' });
      const mishaps = [];
      page.setDefaultTimeout(120_000);
      page.on('pageerror', (error) => mishaps.push(error.message));
      page.on('dialog', (dialog) =>
        dialog.type() === 'confirm' ? dialog.accept() : mishaps.push('alert') && dialog.dismiss(),
      );
      const press = (name) => page.getByRole('button', { name, exact: true }).click();
      const open = (name) => page.getByRole('link', { name, exact: true }).click();
      const sees = async (text) => {
        await page.getByText(text).first().waitFor();
        assert.equal(await page.locator('main script, main [onerror]').count(), 0);
      };

      await page.goto(served.url);
      await page.getByLabel('The subject').fill('penguin ice');
      await page.context().setOffline(true);
      await sees('cannot reach Dowser');
      await page.context().setOffline(false);
      assert.equal(await page.getByLabel('The subject').inputValue(), 'penguin ice');
      await page.getByLabel('Addresses').fill(`${site.url}/0\n${site.url}${HOSTILE_PATH}`);
      await page.getByLabel('Seconds').fill('0');
      await press('Start');
      await sees('Finished: no address is left');
      // The crawl follows the page's refresh. From here on, only the browser could ask.
      outside.log.length = 0;
      const described = (await status({ dir })).relevant;
      assert.ok(described > 21, 'the description takes hockey too');

      await open('Search');
      await page.getByRole('searchbox').fill('hostile');
      await page.keyboard.press('Enter');
      await sees('Pages found: 1');
      await open('Images');
      await sees(MARKUP);
      await open('Pages');
      await open(`penguin ${MARKUP}`);
      await sees(`hostile ${MARKUP}`);
      await press('Captured copy');
      await page.frameLocator('iframe').getByText(`hostile ${MARKUP}`).waitFor();

      await open('Label');
      const answer = async (key) => {
        await page.locator('.choices[aria-busy=false]').waitFor();
        const title = await page.locator('.reader .address').textContent();
        await page.keyboard.press(key);
        await page
          .locator('.reader .address')
          .filter({ hasNotText: new RegExp(`^${title.replace(/\W/g, '\\$&')}$`) })
          .waitFor();
        return title;
      };
      const first = await answer('n');
      await answer('u');
      assert.equal(await page.locator('.reader .address').textContent(), first);
      for (let labelled = 0; labelled < 20; labelled++)
        await answer((await page.locator('.prose').textContent()).includes('about the penguin') ? 'y' : 'n');

      await open('Models');
      await press('Train on 20 labels');
      await press('Compare');
      await sees('What Model 1 changes');
      await press('Replay');
      await sees('What Generation 2 changes');
      await press('Adopt');
      await page.getByRole('button', { name: 'Roll back' }).waitFor();
      assert.equal((await status({ dir })).relevant, 21);
      await press('Roll back');
      await page.getByRole('button', { name: 'Adopt' }).waitFor();
      assert.ok((await status({ dir })).generations[0].live);

      await page.goto(`${served.url}#/search?q=hostile`);
      await open(`penguin ${MARKUP}`);
      const before = (await status({ dir })).total;
      await press('Forget this page');
      await sees('Pages found');
      assert.equal((await status({ dir })).total, before - 1);
      await press('中文');
      await sees('找到');
      assert.deepEqual([mishaps, outside.log], [[], []]);
    } finally {
      await browser.close();
      await served.close();
    }
  });
});
