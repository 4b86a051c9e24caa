import assert from 'node:assert/strict';
import { RobotsErrands } from '../../frontier/robots-errands.js';
import { followUp } from '../../frontier/follow-up.js';
import { gapsOf, simulate, timesOf } from '../support/virtual-crawl.js';
import { responseTo } from '../support/visits.js';

const pagesOf = (host, count) => Array.from({ length: count }, (_, at) => `http://${host}/p${at}`);

describe("a host's pace", () => {
  it('halves with each 503, and recovers once they stop, while another host keeps its own', () => {
    const web = (url, now) => ({ status: url.includes('//a/') && now < 5000 ? 503 : 200 });
    const crawl = simulate([...pagesOf('a', 30), ...pagesOf('b', 30)], web);
    const gaps = gapsOf(timesOf(crawl, '//a/p'));
    assert.deepEqual([...gaps.slice(0, 4), gaps.at(-1)], [1010, 2010, 4010, 2810, 10]);
    assert.ok(timesOf(crawl, '//b/p').at(-1) < 1000);
  });

  it('counts the 429s of requests that were in flight together as one', () => {
    const crawl = simulate(pagesOf('a', 9), (_, now) => ({ status: now < 100 ? 429 : 200 }), { concurrency: 8 });
    assert.deepEqual(timesOf(crawl, '/p').slice(7, 9), [10, 1020]);
  });

  it('slows while latency rises, and not for one stall', () => {
    const crawlWith = (latencyAt) =>
      timesOf(
        simulate(pagesOf('a', 200), (_, now) => ({ latencyMs: latencyAt(now) }), { concurrency: 8 }),
        '/p',
      );
    const strained = crawlWith((now) => (now > 50 && now < 8000 ? 500 : 10));
    assert.deepEqual(new Set(gapsOf(strained.filter((at) => at > 2000 && at < 8000))), new Set([1000]));
    assert.equal(strained.at(-1) - strained.at(-9), 10);
    assert.ok(crawlWith((now) => (now === 50 ? 500 : 10)).at(-1) < 800);
  });

  it("waits for a Retry-After date by the server's clock", () => {
    const headers = 'Date: Sat, 01 Jan 2000 00:00:00 GMT\r\nRetry-After: Sat, 01 Jan 2000 00:02:00 GMT\r\n';
    const crawl = simulate(['http://a/p'], { 'http://a/p': [{ status: 503, headers }, {}] });
    assert.deepEqual(timesOf(crawl, '/p'), [10, 120_020]);
  });

  it('leaves a host that asks for an hour to a later run, which keeps the hour too', () => {
    const web = (_, now) => (now < 100 ? { status: 429, headers: 'Retry-After: 3600\r\n' } : {});
    const { dir, pages, refusals, ending } = simulate(pagesOf('a', 2), web);
    assert.deepEqual(
      [pages.length, refusals, ending],
      [1, ['http://a/p1 deferred', 'http://a/p0 deferred'], 'exhausted'],
    );
    assert.deepEqual(simulate([], web, { dir, from: 3_000_000 }).requests, []);
    assert.equal(simulate([], web, { dir, from: 3_700_000 }).pages.length, 2);
  });

  it('gives up on a host that is overloaded at any pace', () => {
    const { pages, ending } = simulate(pagesOf('a', 500), () => ({ status: 503 }));
    assert.deepEqual([pages.length, ending], [8, 'exhausted']);
  });
});

describe('robots.txt', () => {
  const hop = (to) => ({ status: 301, headers: `Location: ${to}\r\n` });

  it('is followed through five redirects, and allows all if it is missing, forbidden or a loop', () => {
    const chain = Object.fromEntries([1, 2, 3, 4].map((at) => [`http://a/r${at}`, hop(`/r${at + 1}`)]));
    const closed = {
      'http://a/robots.txt': hop('/r1'),
      ...chain,
      'http://a/r5': { body: 'User-agent: *\nDisallow: /' },
    };
    assert.deepEqual(simulate(['http://a/p'], closed).refusals, ['http://a/p disallowed']);
    for (const answer of [{ status: 404 }, { status: 403 }, hop('/robots.txt')])
      assert.deepEqual(simulate(['http://a/p'], { 'http://a/robots.txt': answer }).pages, ['http://a/p']);
  });

  it('is read again after a day', () => {
    const { dir } = simulate(['http://a/p1'], {});
    assert.equal(timesOf(simulate(['http://a/p2'], {}, { dir, from: 23 * 3600_000 }), 'robots').length, 0);
    assert.equal(timesOf(simulate(['http://a/p3'], {}, { dir, from: 25 * 3600_000 }), 'robots').length, 1);
  });

  it('is fetched by the owner of the host that it redirects to, who is asked again if a note is lost', () => {
    const [asked, answers, alarms] = [[], [], []];
    const web = { 'http://a/robots.txt': ['', hop('http://b/rules')], 'http://b/rules': ['Disallow: /x'] };
    let notesToLose = 1;
    const frontierOf = (name) => {
      function send({ url, done }) {
        asked.push(`${name} ${url}`);
        const response = responseTo(url, ...web[url]);
        done(response, followUp(response, 1));
      }
      const tell = (host, note) => notesToLose-- > 0 || frontiers[host].hear(note);
      const dispatch = { send, now: () => 0, at: (_, ring) => alarms.push(ring) };
      return new RobotsErrands(dispatch, (...answer) => answers.push([name, ...answer]), {
        owns: (host) => host === name,
        tell,
      });
    };
    const frontiers = { a: frontierOf('a'), b: frontierOf('b') };
    frontiers.a.ask('http://a');
    while (alarms.length > 0) alarms.shift()();
    assert.deepEqual(asked, ['a http://a/robots.txt', 'a http://a/robots.txt', 'b http://b/rules']);
    assert.deepEqual(answers, [['a', 'http://a', 'Disallow: /x']]);

    // As for a script that a page of b's takes from a.
    frontiers.b.ask('http://a');
    assert.deepEqual(answers.at(-1), ['b', 'http://a', 'Disallow: /x']);
  });
});

describe('a watch', () => {
  const HOUR = 3600_000;
  const watch = { isEndless: true, leastMs: HOUR, mostMs: 100 * HOUR };

  it('visits each page about as often as it changes', () => {
    const periods = { 'http://a/busy': 0.5, 'http://a/daily': 24, 'http://a/still': Infinity };
    const web = (url, now) => ({ body: `edition ${Math.floor(now / HOUR / periods[url])}` });
    const crawl = simulate(Object.keys(periods), web, { watch, until: 600 * HOUR });
    const usualHours = (path) => {
      const gaps = gapsOf(timesOf(crawl, path).filter((at) => at > 250 * HOUR));
      return gaps.reduce((sum, gap) => sum + gap) / gaps.length / HOUR;
    };
    assert.ok(usualHours('busy') >= 1 && usualHours('busy') < 1.3, `${usualHours('busy')}`);
    assert.ok(usualHours('daily') > 6 && usualHours('daily') < 24, `${usualHours('daily')}`);
    assert.equal(Math.round(usualHours('still')), 100);
  });

  it('keeps its intervals from one run to the next', () => {
    const { dir } = simulate(['http://a/p'], () => ({}), { watch, until: 400 * HOUR });
    assert.ok(simulate([], () => ({}), { watch, dir, from: 400 * HOUR, until: 499 * HOUR }).pages.length <= 1);
  });

  it('refreshes every page once, with the delay, though the budget is spent', () => {
    const pages = pagesOf('a', 150);
    const { dir } = simulate([...pages, 'http://a/unfetched'], {}, { maxPages: 150 });
    const refresh = { ...watch, isEndless: false, refreshBefore: HOUR };
    const crawl = simulate([], {}, { dir, from: HOUR, maxPages: 150, delayMs: 500, concurrency: 8, watch: refresh });
    assert.deepEqual([crawl.pages.toSorted(), crawl.ending], [pages.toSorted(), 'budget']);
    assert.ok(gapsOf(timesOf(crawl, '//a')).every((gap) => gap >= 510));
  });

  it('follows a page that has moved', () => {
    const web = (url, now) =>
      url.endsWith('old') && now > HOUR / 2 ? { status: 301, headers: 'Location: /new\r\n' } : {};
    assert.equal(timesOf(simulate(['http://a/old'], web, { watch, until: 2 * HOUR }), '/new').length, 1);
  });
});
