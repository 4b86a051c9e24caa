import assert from 'node:assert/strict';
import fc from 'fast-check';
import { hostOf } from '../../web/url.js';
import { simulate, timesOf } from '../support/virtual-crawl.js';

describe('the frontier', () => {
  it('takes the links of the more relevant page first, and files that are no pages last', () => {
    const web = {
      'http://a/': { relevance: 0.2, links: ['http://b/dull', 'http://c/both'] },
      'http://z/good': { relevance: 0.9, links: ['http://b/photo.jpg', 'http://b/fine', 'http://c/both', 'http://a/'] },
    };
    const { pages, ending } = simulate(['http://a/', 'http://z/good'], web);
    assert.deepEqual(
      pages.filter((url) => url.startsWith('http://b')),
      ['http://b/fine', 'http://b/dull', 'http://b/photo.jpg'],
    );
    assert.deepEqual([pages.length, ending], [6, 'exhausted']);
  });

  it('goes to the host with the best request, counting every link to it', () => {
    const web = {
      'http://a/': { links: ['http://b/', 'http://c/', 'http://d/'] },
      'http://b/': { links: ['http://d/'] },
      'http://a/2': { links: ['http://d/'] },
    };
    assert.equal(simulate(['http://a/', 'http://a/2'], web).pages.filter((url) => url !== 'http://b/')[2], 'http://d/');
  });

  it("keeps a host's delay, robots.txt included, without holding up other hosts", () => {
    const crawl = simulate(
      ['http://a/1', 'http://a/2', 'https://a:8443/3', 'http://b/1'],
      {},
      { delayMs: 1000, concurrency: 9 },
    );
    assert.deepEqual(timesOf(crawl, '//a'), [0, 1010, 2020, 3030, 4040]);
    assert.deepEqual(timesOf(crawl, '//b'), [0, 1010]);
  });

  it('asks a host for a page as soon as it permits, not after every other robots.txt', () => {
    const { requests } = simulate(['http://a/', 'http://b/', 'http://c/'], {});
    assert.deepEqual(
      requests.slice(0, 3).map(([, url]) => url),
      ['http://a/robots.txt', 'http://a/', 'http://b/robots.txt'],
    );
  });

  it('waits out the delay after an earlier run', () =>
    assert.deepEqual(timesOf(simulate(['http://a/'], {}, { delayMs: 500, lastRunEndedAt: 0 }), '//a'), [500, 1010]));

  it('obeys robots.txt and its Crawl-delay, through a redirect to another host', () => {
    const web = {
      'http://a/robots.txt': { status: 301, headers: 'Location: http://b/rules\r\n' },
      'http://b/rules': { body: 'User-agent: *\nDisallow: /secret\nCrawl-delay: 2' },
    };
    const crawl = simulate(['http://a/1', 'http://a/secret', 'http://a/2'], web, { concurrency: 9 });
    assert.deepEqual(timesOf(crawl, '//a'), [0, 2010, 4030]);
    assert.deepEqual(crawl.refusals, ['http://a/secret disallowed']);
  });

  it('fetches nothing from a site whose robots.txt keeps failing', () => {
    const crawl = simulate(['http://a/1'], { 'http://a/robots.txt': { status: 500 } });
    assert.deepEqual(
      [timesOf(crawl, 'robots'), crawl.pages, crawl.refusals],
      [[0, 1010, 3020], [], ['http://a/1 unreachable']],
    );
  });

  it('retries a failing page later and later, while the others go on', () => {
    const crawl = simulate(['http://a/bad', 'http://a/good'], { 'http://a/bad': { status: 500 } });
    assert.deepEqual(
      [timesOf(crawl, 'bad'), timesOf(crawl, 'good'), crawl.ending],
      [[10, 1020, 3030], [20], 'exhausted'],
    );
  });

  it('rests a whole host for as long as Retry-After asks', () => {
    const crawl = simulate(['http://a/1', 'http://a/2'], {
      'http://a/1': [{ status: 429, headers: 'Retry-After: 30\r\n' }, {}],
    });
    assert.deepEqual(
      crawl.requests.slice(1).map(([at]) => at),
      [10, 30_020, 30_730],
    );
  });

  it('ends a loop of redirects, and a chain of more than ten', () => {
    const hop = (to) => ({ status: 302, headers: `Location: /${to}\r\n` });
    const loop = simulate(['http://a/1'], { 'http://a/1': hop(2), 'http://a/2': hop(1) });
    assert.deepEqual([loop.pages.length, loop.refusals], [2, ['http://a/1 too-many-redirects']]);
    const withCookie = { status: 302, headers: 'Location: /1\r\nSet-Cookie: a=b\r\n' };
    const stubborn = simulate(['http://a/1'], { 'http://a/1': withCookie });
    assert.deepEqual([stubborn.pages.length, stubborn.refusals], [2, ['http://a/1 too-many-redirects']]);
    const chain = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`http://a/${at}`, hop(at + 1)]));
    assert.deepEqual(simulate(['http://a/0'], chain).refusals, ['http://a/11 too-many-redirects']);
  });

  it('does not run far ahead of the scores in a small crawl', () => {
    const links = Array.from({ length: 100 }, (_, at) => `http://h${at % 10}/${at}`);
    const { requests } = simulate(['http://a/'], { 'http://a/': { links } }, { concurrency: 64, scoringMs: 1000 });
    const blind = requests.filter(([at, url]) => at < 2000 && links.includes(url)).length;
    assert.ok(blind >= 4 && blind <= 6, `${blind} fetched blind`);
  });

  it('lets no slow host hold the places of the pages that wait for their scores', () => {
    const slow = Array.from({ length: 20 }, (_, at) => `http://slow/${at}`);
    const web = {
      ...Object.fromEntries(slow.map((url) => [url, { latencyMs: 100_000 }])),
      'http://slow/': { links: slow },
      'http://a/': { latencyMs: 150, links: ['http://a/next'] },
    };
    assert.ok(timesOf(simulate(['http://slow/', 'http://a/'], web, { concurrency: 64 }), '/next')[0] < 5000);
  });

  it('visits each page of any web once, politely and within budget', () => {
    const urlOf = (page) => `http://h${page % 4}/${page}`;
    const graph = fc.array(
      fc.record({
        links: fc.array(fc.nat(24), { maxLength: 5 }),
        relevance: fc.double({ min: 0, max: 1, noNaN: true }),
      }),
      { minLength: 25, maxLength: 25 },
    );
    const settings = fc.record({
      delayMs: fc.constantFrom(0, 70),
      concurrency: fc.integer({ min: 1, max: 9 }),
      maxPages: fc.integer({ min: 1, max: 40 }),
      scoringMs: fc.nat(50),
    });
    const property = fc.property(graph, settings, (nodes, options) => {
      const reachable = new Set([0]);
      for (const page of reachable) nodes[page].links.forEach((link) => reachable.add(link));
      const web = Object.fromEntries(
        nodes.map((node, page) => [urlOf(page), { ...node, links: node.links.map(urlOf) }]),
      );
      const { pages, requests, ending } = simulate([urlOf(0)], web, options);
      assert.equal(new Set(pages).size, pages.length);
      assert.equal(pages.length, Math.min(reachable.size, options.maxPages));
      assert.equal(ending, reachable.size > options.maxPages ? 'budget' : 'exhausted');
      const last = new Map();
      for (const [at, url] of requests) {
        assert.ok(at - (last.get(hostOf(url)) ?? -Infinity) >= options.delayMs);
        assert.ok(requests.filter(([other]) => other <= at && other > at - 10).length <= options.concurrency);
        last.set(hostOf(url), at);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
