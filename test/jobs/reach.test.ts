import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { crawl, exportPages } from 'dowser';
import { dowser } from '../support/command.js';
import { linesOf, pdfOf } from '../support/pdf.js';
import { collect, folderWith } from '../support/scratch.js';
import { html, redirect, serve } from '../support/site.js';

const PENGUINS = { about: 'penguins', delay: 0, threads: 1 };
const PENGUIN = html('Penguin', 'The penguin is on the ice.');

const send = (type, body) => (_, response) => response.writeHead(200, { 'content-type': type }).end(body);
const outcomesIn = async (dir) =>
  Object.fromEntries(
    (await collect(exportPages({ dir, all: true }))).map(({ url, outcome }) => [new URL(url).pathname, outcome]),
  );

async function crawled(seeds, options = {}) {
  const dir = folderWith();
  return { dir, ...(await crawl({ ...PENGUINS, dir, seeds, ...options })) };
}

describe('a crawl, beyond links,', () => {
  it('reads the sitemaps that robots.txt names, the feeds that a seed announces, and PDFs', async () => {
    const site = await serve(
      (path) =>
        ({
          '/robots.txt': `Sitemap: ${site.url}/index.xml\nUser-agent: *\nDisallow: /private`,
          '/': `<link rel=alternate type=application/atom+xml href=/feed>${html('Home', 'Bread is in the oven.')}`,
          '/index.xml':
            '<sitemapindex><sitemap><loc>/a.xml.gz</loc></sitemap><sitemap><loc>/b.txt</loc></sitemap></sitemapindex>',
          '/a.xml.gz': send(
            'application/gzip',
            gzipSync('<urlset><url><loc>/paper.pdf</loc></url><url><loc>/private</loc></url></urlset>'),
          ),
          '/b.txt': send('text/plain', `${site.url}/notes.txt\n${site.url}/scan.pdf`),
          '/feed': send('application/atom+xml', '<feed><entry><link href="/post"/></entry></feed>'),
          '/paper.pdf': send('application/pdf', pdfOf([linesOf('The penguin is on the ice.')])),
          '/scan.pdf': send('application/pdf', pdfOf([''])),
          '/notes.txt': send('text/plain', 'The penguin is on the ice.'),
          '/post': PENGUIN,
        })[path],
    );
    assert.deepEqual(await outcomesIn((await crawled(site.url)).dir), {
      '/': 'off-topic',
      '/index.xml': 'listing',
      '/a.xml.gz': 'listing',
      '/b.txt': 'listing',
      '/feed': 'listing',
      '/paper.pdf': 'relevant',
      '/scan.pdf': 'no-text',
      '/notes.txt': 'relevant',
      '/post': 'relevant',
      '/private': 'disallowed',
    });
  });

  it('guesses at a sitemap where the seed is a home page, and keeps no trace of a miss', async () => {
    const mapped = await serve({
      '/': PENGUIN,
      '/sitemap.xml': '<urlset><url><loc>/hidden</loc></url></urlset>',
      '/hidden': PENGUIN,
    });
    const [bare, anything, deep] = [
      await serve({ '/': PENGUIN }),
      await serve(() => PENGUIN),
      await serve(() => PENGUIN),
    ];
    const { dir } = await crawled([mapped.url, bare.url, anything.url, `${deep.url}/page`]);
    const urls = (await collect(exportPages({ dir, all: true }))).map(({ url }) => url);
    const homes = [mapped, bare, anything].map(({ url }) => `${url}/`);
    assert.deepEqual(
      urls.sort(),
      [...homes, `${deep.url}/page`, `${mapped.url}/hidden`, `${mapped.url}/sitemap.xml`].sort(),
    );
    assert.deepEqual(
      deep.log.map(({ path }) => path),
      ['/robots.txt', '/page'],
    );
  });

  it("saves a relevant page's images, within robots.txt", async () => {
    const images = '<img src=/a.png><img src=/moved><img src=/private.png><img src=/page.png>';
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /private',
      '/start': `<img src=/bread.png>${html('Bread', 'Bread is in the oven.', ['/penguin'])}`,
      '/penguin': PENGUIN + images,
      '/a.png': send('image/png', 'A'),
      '/moved': redirect('/b'),
      '/b': send('image/jpeg', 'B'),
      '/page.png': PENGUIN,
    });
    const { dir, relevant } = await crawled(`${site.url}/start`, { images: true });
    assert.deepEqual(
      [relevant, site.paths().sort()],
      [1, ['/a.png', '/b', '/moved', '/page.png', '/penguin', '/start']],
    );
    const { lines } = await dowser('images', '--dir', dir, '--out', folderWith());
    assert.deepEqual(
      lines
        .map(({ linkedAs, path }) => [new URL(linkedAs).pathname, path.split('.').at(-1), readFileSync(path, 'utf8')])
        .sort(),
      [
        ['/a.png', 'png', 'A'],
        ['/moved', 'jpeg', 'B'],
      ],
    );
  });
});

describe('a crawl of a site with a search form', () => {
  /** Those on rockhoppers are filed under that word alone, which the crawl can only learn from the others. */
  const RECORDS = [
    ...Array.from({ length: 12 }, () => ({
      filed: ['penguins'],
      text: 'Penguins, such as the rockhopper, are on the ice.',
    })),
    ...Array.from({ length: 3 }, () => ({ filed: ['rockhopper'], text: 'These penguins are on the rocks.' })),
    ...Array.from({ length: 200 }, () => ({ filed: ['ice'], text: 'The bread is in the oven.' })),
  ];
  const OTHER_FORMS = `<form action=/login><input name=user><input type=password name=pass></form>
    <form action=/subscribe><input name=email><button>Subscribe</button></form>
    <form action=/cart><input name=qty value=1><button>Add to cart</button></form>`;

  async function serveLibrary(method = 'get', more = {}) {
    const form = `<form action=/search method=${method}><input name=q><button>Search</button></form>`;
    const searches = [];
    async function search(request, response) {
      const fields = new URLSearchParams(request.method === 'POST' ? await text(request) : request.url.split('?')[1]);
      const [term, page] = [fields.get('q'), Number(fields.get('page') ?? 1)];
      searches.push(`${request.method} ${term} ${page}`);
      const hits = [...RECORDS.keys()].filter((id) => RECORDS[id].filed.includes(term));
      const links = hits.slice(5 * page - 5, 5 * page).map((id) => `<li><a href=/record/${id}>Record ${id}</a>`);
      const next =
        method === 'get'
          ? `<a href="?q=${term}&page=${page + 1}">Next</a>`
          : `<form method=post><input type=hidden name=q value=${term}><button name=page value=${page + 1}>Next</button></form>`;
      const sort = `<a href="/search?q=${term}&sort=date">Newest first</a>`;
      send('text/html', `<title>Search</title>${form}${sort}${links.join('')}${hits.length > 5 * page ? next : ''}`)(
        request,
        response,
      );
    }
    const site = await serve((path) => {
      if (more[path.split('?')[0]]) return more[path.split('?')[0]];
      if (path.startsWith('/search')) return search;
      if (path.startsWith('/record/')) return html('A', RECORDS[path.split('/')[2]].text);
      return path === '/' ? html('Hi', 'This is the front desk of a collection.') + OTHER_FORMS + form : undefined;
    });
    return { ...site, searches };
  }

  it('asks for the topic, turns pages, learns terms, and stops where nothing relevant comes', async () => {
    const site = await serveLibrary();
    const { ending, relevant } = await crawled(site.url);
    assert.deepEqual([ending, relevant], ['exhausted', 15]);
    assert.deepEqual(site.searches.slice(0, 3), ['GET penguins 1', 'GET penguins 2', 'GET penguins 3']);
    assert.ok(site.searches.includes('GET ice 1') && !site.searches.includes('GET ice 4'), String(site.searches));
    assert.deepEqual(
      site.paths().filter((path) => /login|subscribe|cart|sort/.test(path)),
      [],
    );
  });

  it('goes on after a restart, and asks for nothing twice', async () => {
    const site = await serveLibrary();
    const { dir } = await crawled(site.url, { maxPages: 9 });
    assert.equal((await crawl({ ...PENGUINS, dir, maxPages: 1000 })).relevant, 15);
    assert.equal(new Set(site.paths()).size, site.paths().length);
  });

  it('posts only to a site that the user names', async () => {
    const site = await serveLibrary('post');
    await crawled(site.url, { postTo: 'example.org' });
    assert.deepEqual(site.searches, []);
    assert.equal((await crawled(site.url, { postTo: '127.0.0.1' })).relevant, 15);
    assert.deepEqual(site.searches.slice(0, 2), ['POST penguins 1', 'POST penguins 2']);
  });

  for (const [refusal, answer] of [
    ['a 403', (_, response) => response.writeHead(403).end()],
    ['a challenge', html('Just a moment...', 'Verify you are human.', ['/solve'])],
  ]) {
    it(`asks no more after ${refusal}`, async () => {
      const site = await serveLibrary('get', { '/search': answer });
      await crawled(site.url);
      assert.deepEqual(site.paths(), ['/', '/search?q=penguins']);
    });
  }
});
