import assert from 'node:assert/strict';
import fc from 'fast-check';
import { familyOf, overgrowthOf } from '../../web/url-family.js';
import { normalizeUrl } from '../../web/url.js';
import { simulate } from '../support/virtual-crawl.js';

const dayOf = (url) => Date.parse(url.slice(-10));
const dayAfter = (url) => url.slice(0, -10) + new Date(dayOf(url) + 86_400_000).toISOString().slice(0, 10);
const tokenOf = (number) => `f${((number + 1) * 2654435761).toString(36)}0e1d`;

/** Walks a chain of pages, and gives how many were fetched. */
const walk = (start, next, textOf, { verdict, maxPages = 300, dir } = {}) =>
  simulate([start], (url) => ({ body: textOf(url), links: [next(url)], verdict }), { maxPages, dir }).pages.length;

describe('traps', () => {
  it('close an empty calendar, in English or Chinese, after 100 pages', () => {
    for (const language of ['en', 'zh']) {
      const textOf = (url) => `${new Date(dayOf(url)).toLocaleDateString(language, { dateStyle: 'full' })}: no events`;
      assert.equal(walk('http://a/events?on=2024-01-01', dayAfter, textOf), 101);
    }
  });

  it('leave open an archive whose days differ only in their numbers', () =>
    assert.equal(
      walk('http://a/rates/2024-01-01', dayAfter, (url) => `Rate ${(dayOf(url) / 86_400_000 / 1e4).toFixed(4)}`),
      300,
    ));

  it('close a session id of any name after 10 copies, and not a token that names the page', () => {
    let count = 0;
    const next = () => `http://a/shop?v=${tokenOf(++count)}`;
    assert.equal(
      walk(next(), next, (url) => `Welcome, ${url.slice(16)}`),
      11,
    );
    assert.equal(
      walk(next(), next, () => `Item number ${1000 + count}`),
      300,
    );
  });

  it('close a session whose parameter is named for one, though its value is a plain number', () => {
    let count = 0;
    const next = () => `http://a/shop?my_session=${++count}`;
    assert.equal(
      walk(next(), next, () => 'Welcome'),
      11,
    );
  });

  it('do not judge script-built pages by their shells', () =>
    assert.equal(
      walk('http://a/news/2024-01-01', dayAfter, () => 'Loading', { verdict: 'shell' }),
      300,
    ));

  it('close an endless series, unless its pages are new and relevant', () => {
    const next = (url) => url.replace(/\d+$/, (page) => Number(page) + 1);
    const textOf = (url) => `Story ${tokenOf(Number(url.slice(14)))}`;
    assert.equal(walk('http://a/page/0', next, textOf, { maxPages: 1200 }), 1101);
    assert.equal(walk('http://a/page/0', next, textOf, { maxPages: 1200, verdict: 'relevant' }), 1200);
  });

  it('stay closed in the next run', () => {
    const web = (url) => ({
      body: 'Nothing',
      links: [url.includes('again') ? 'http://a/day/2030-01-01' : dayAfter(url)],
    });
    const { dir } = simulate(['http://a/day/2024-01-01'], web);
    assert.deepEqual(simulate(['http://a/again'], web, { dir }).refusals, ['http://a/day/2030-01-01 trap']);
  });

  it('refuse an overgrown address, and no ordinary one', () => {
    const isOvergrown = (path) => overgrowthOf(`http://a${path}`) !== undefined;
    assert.ok(['/a/b/a/b/a/b/a/', '/?s=1&s=1&s=1&s=1', '/1'.repeat(31)].every(isOvergrown));
    assert.deepEqual(
      ['/en/docs/en/', '/0/0/0/0/7.png', '/?id=1&id=2&id=3&id=4', '/?t[]=1&t[]=1&t[]=1&t[]=1'].filter(isOvergrown),
      [],
    );
  });

  it('know common session ids by name, and no number of a story', () => {
    const spelt = [';jsessionid=A1.b?x=1', '?PHPSESSID=a1&x=1', `?x=1&sid=${'a1'.repeat(16)}`];
    for (const rest of spelt) assert.equal(normalizeUrl(`http://a/p${rest}`), 'http://a/p?x=1');
    assert.equal(normalizeUrl(`http://a/(S(${'a1'.repeat(12)}))/p.aspx`), 'http://a/p.aspx');
    assert.equal(normalizeUrl('http://a/p?sid=1234'), 'http://a/p?sid=1234');
  });

  it('put every day of a calendar in one family, however its date is written', () => {
    const two = (number) => String(number).padStart(2, '0');
    const spellings = [
      (y, m, d) => `/cal/${y}/${m}/${d}`,
      (y, m, d) => `/e?when=${y}${two(m)}${two(d)}`,
      (y, m, d) => `/e/${two(d)}.${two(m)}.${y}.html`,
      (y, m, d) => `/e.php?year=${y}&month=${m}&day=${d}`,
      (y, m, d) => `/e?t=${Date.UTC(y, m, d) / 1000}`,
    ];
    const day = fc.tuple(
      fc.integer({ min: 2002, max: 2030 }),
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 1, max: 28 }),
    );
    const property = fc.property(fc.constantFrom(...spellings), day, day, (spell, ...days) => {
      const [one, other] = days.map((parts) =>
        familyOf({ url: `http://a${spell(...parts)}`, depth: 1, purpose: 'page' }),
      );
      assert.deepEqual([one.kind, one.pattern], ['calendar', other.pattern]);
    });
    fc.assert(property, { seed: 1 });
  });
});
