import assert from 'node:assert/strict';
import fc from 'fast-check';
import { decodeRobots, RobotsRules, sitemapsIn } from '../../web/robots.js';

const allowed = (text, ...paths) => paths.filter((path) => new RobotsRules(text).allows(path));

describe('robots.txt', () => {
  it('obeys the groups that name Dowser, merged, and only otherwise *', () => {
    const text =
      'User-agent: *\nDisallow: /a\n\nUser-agent: other\nuser-agent: DOWSER/1.0\ndisallow: /b # why\rUser-agent: dowser\nDisallow: /c';
    assert.deepEqual(allowed(text, '/a', '/b', '/c'), ['/a']);
    assert.deepEqual(
      allowed('User-agent: dowserbot\nDisallow: /a\nUser-agent: *\nDisallow: /b\nDisallow:', '/a', '/b'),
      ['/a'],
    );
  });

  it('lets the longest rule win, and Allow in a tie', () => {
    assert.deepEqual(
      allowed('User-agent: *\nDisallow: /\nAllow: /a\nDisallow: /a\nDisallow: /a/b', '/a', '/a/b', '/c', '/robots.txt'),
      ['/a', '/robots.txt'],
    );
  });

  it('compares paths whatever their escapes', () => {
    assert.deepEqual(
      allowed('User-agent: *\nDisallow: /%62\nDisallow: /潜\nDisallow: /x%2Ay', '/b', '/%e6%bd%9c', '/x*y', '/xzy'),
      ['/xzy'],
    );
  });

  it('takes an escaped letter for the letter only where that is the careful reading', () =>
    assert.deepEqual(
      allowed(
        'User-agent: *\nDisallow: /\nAllow: /%62\nAllow: /%7eann\nAllow: /潜',
        '/b',
        '/%62',
        '/~ann',
        '/%e6%bd%9c',
      ),
      ['/%62', '/~ann', '/%e6%bd%9c'],
    ));

  it('is read whatever mark it starts with, and keeps bytes that are not UTF-8', () => {
    const rules = 'User-agent: *\nDisallow: /a';
    const marked = ['\xef\xbb\xbf', '\xef\xbb', '\xef'].map((mark) => Buffer.from(mark + rules, 'latin1'));
    for (const bytes of [...marked, Buffer.from(`\ufeff${rules}`, 'utf16le')]) assert.equal(decodeRobots(bytes), rules);
    assert.deepEqual(allowed(decodeRobots(Buffer.from(`${rules}\xc6\xf3`, 'latin1')), '/a%C6%F3', '/a'), ['/a']);
  });

  it('takes no half of a rule at the size limit', () => {
    const start = 'User-agent: *\nDisallow: /\n#'.padEnd(512 * 1024 - '\nAllow: /'.length);
    assert.deepEqual(allowed(decodeRobots(Buffer.from(`${start}\nAllow: /open\n`)), '/closed'), []);
  });

  it('lists its sitemaps', () =>
    assert.deepEqual(sitemapsIn('sitemap: /a.xml # first\rUser-agent: *\n# Sitemap: /no\n Sitemap:http://b/c'), [
      '/a.xml',
      'http://b/c',
    ]));

  it('reads Crawl-delay', () => assert.equal(new RobotsRules('User-agent: *\nCrawl-delay: 2.5').delayMs, 2500));

  it('lets a Crawl-delay neither end a group nor reach the agents after it', () => {
    const rules = new RobotsRules('User-agent: slow\nCrawl-delay: 99\n\nUser-agent: *\nDisallow: /a');
    assert.deepEqual([rules.delayMs, rules.allows('/a')], [0, false]);
    assert.deepEqual(allowed('User-agent: *\nCrawl-delay: 1\nUser-agent: other\nDisallow: /a', '/a'), []);
  });

  it('matches * and $ as a regular expression would', () => {
    const spelt = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 7 });
    const property = fc.property(spelt('ab/*'), fc.constantFrom('', '$'), spelt('ab/'), (pattern, end, path) => {
      const matches = new RegExp(`^/${pattern.replaceAll('*', '.*')}${end}`).test(`/${path}`);
      assert.equal(new RobotsRules(`User-agent: *\nDisallow: /${pattern}${end}`).allows(`/${path}`), !matches);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
