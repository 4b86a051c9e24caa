import assert from 'node:assert/strict';
import { Ledger } from '../../frontier/ledger.js';
import { Reach } from '../../frontier/reach/reach.js';
import { readResponse } from '../../page/response.js';
import { FrontierStore } from '../../store/frontier-store.js';
import { responseTo } from '../support/visits.js';

const FORM = '<form action=/search><input name=q></form>';
const linksTo = (...urls) => urls.map((url) => `<a href="${url}">a page</a>`).join(' ');

/** A frontier that is told each page twice. `site` gives a URL's HTML, and a page with "penguin" is relevant. */
async function asked(site, { terms = ['penguin'], seed = 'http://a.test/', robots = '', abroad, ...options } = {}) {
  const ledger = new Ledger(new FrontierStore(':memory:'), { abroad });
  new Reach(ledger, () => robots, { sitemaps: false, ...options }).askFor(terms);
  for (const one of [seed].flat())
    ledger.want(typeof one === 'string' ? { url: one, origin: 'seed', worth: 100 } : one);
  const urls = [];
  for (let request; (request = [...ledger.waitingHosts()].map(([host]) => ledger.peek(host)).find(Boolean));) {
    const { url, purpose, depth } = request;
    assert.ok(urls.push(decodeURI(url)) < 1000, 'the crawl does not end');
    const response = responseTo(url, site(new URL(url)) ?? '', { purpose, depth });
    ledger.take(request);
    ledger.settle(request, response);
    const { page, ...outcome } = await readResponse(response);
    const isRelevant = page?.kind === 'content' && page.text.includes('penguin');
    const verdict = page?.kind === 'content' ? (isRelevant ? 'relevant' : 'off-topic') : page?.kind;
    const item = page
      ? { ...page, visit: response.visit, keywords: [], judgement: { verdict, relevance: Number(isRelevant) } }
      : outcome;
    ledger.learn([item, item]);
  }
  return urls;
}

const searchesIn = (urls) => urls.filter((url) => url.includes('/search'));

describe('search forms in the frontier', () => {
  const another =
    (relevantPages) =>
    ({ host, pathname }) => {
      if (host === 'a.test') return linksTo('http://b.test/');
      if (pathname === '/') return FORM + linksTo('/1', '/2', '/3');
      return Number(pathname.slice(1)) <= relevantPages ? 'penguin' : 'bread';
    };

  it("leaves another site's form until that site has proved relevant", async () => {
    assert.deepEqual(searchesIn(await asked(another(2))), []);
    assert.equal(searchesIn(await asked(another(3)))[0], 'http://b.test/search?q=penguin');
  });

  it('submits none to a third party, or when told not to', async () => {
    assert.deepEqual(await asked(() => FORM.replace('/search', 'http://engine.test/search')), ['http://a.test/']);
    assert.deepEqual(await asked(() => FORM, { forms: false }), ['http://a.test/']);
  });

  it("hands a form of another frontier's host on, and goes on there from the results", async () => {
    const wants = [];
    const site = () => FORM.replace('/search', 'http://find.a.test/search');
    await asked(site, { abroad: { owns: (host) => host === 'a.test', handOn: (want) => wants.push(want) } });
    const urls = await asked(site, { seed: wants[0], terms: ['penguin', 'ice'] });
    assert.deepEqual(urls.slice(0, 2), ['http://find.a.test/search?q=penguin', 'http://find.a.test/search?q=ice']);
  });

  it('tries the option that names the topic first, and every option of a form without a box', async () => {
    const select = '<select name=in><option value="">All<option value=1>Bread<option value=2>Penguins</select>';
    const withBox = searchesIn(await asked(() => `<form action=/search><input name=q>${select}</form>`));
    assert.equal(withBox[0], 'http://a.test/search?q=&in=2');
    const without = searchesIn(await asked(() => `<form action=/search>${select}<button>Search</button></form>`));
    assert.deepEqual(
      without.map((url) => url.split('?')[1]),
      ['in=2', 'in=1', 'in='],
    );
  });

  it("asks in the site's language and characters", async () => {
    const terms = ['diving', '潜水'];
    const first = async (text) => searchesIn(await asked(() => FORM + text, { terms }))[0].split('=')[1];
    assert.equal(await first('This is the catalogue of the library.'), 'diving');
    assert.equal(await first('这里是图书馆的目录'), '潜水');
    assert.equal(await first('這裡是圖書館的目錄'), '潛水');
  });

  it('stops on a site whose pages never end, whether they repeat or not', async () => {
    for (const [result, most] of [
      [() => 'same', 2],
      [(page) => page, 6],
    ]) {
      const urls = await asked(({ pathname, searchParams }) => {
        const page = Number(searchParams.get('page') ?? 1);
        if (pathname !== '/search') return FORM;
        return `${linksTo(`/doc/${result(page)}`)} <a href="?q=${searchParams.get('q')}&page=${page + 1}">Next</a>`;
      });
      const pages = urls.filter((url) => url.includes('q=penguin')).length;
      assert.ok(pages >= 2 && pages <= most, `${pages} pages`);
    }
  });
});

describe('sitemaps and feeds in the frontier', () => {
  it('are not asked of a site that is neither a seed nor relevant', async () => {
    const site = ({ host }) =>
      host === 'a.test' ? linksTo('http://b.test/') : '<link rel=alternate type=application/rss+xml href=/feed>bread';
    const urls = await asked(site, { sitemaps: true, robots: 'Sitemap: /map' });
    assert.deepEqual(urls.sort(), ['http://a.test/', 'http://a.test/map', 'http://b.test/']);
  });

  it('are guessed at only for as long as guesses hit', async () => {
    const seed = Array.from({ length: 50 }, (_, site) => `http://s${site}.test/`);
    const guesses = async (answer) => {
      const urls = await asked(({ pathname }) => (pathname === '/' ? 'bread' : answer), { seed, sitemaps: true });
      return urls.filter((url) => url.endsWith('/sitemap.xml')).length;
    };
    assert.deepEqual([await guesses('bread'), await guesses('<urlset/>')], [20, 50]);
  });
});
