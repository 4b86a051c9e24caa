import assert from 'node:assert/strict';
import { parseEngine } from '../../frontier/meta-search/engine-address.js';
import { resultsIn } from '../../frontier/meta-search/engines.js';
import { HarvestWatch } from '../../frontier/meta-search/harvest-watch.js';
import { fuse, queriesFrom } from '../../frontier/meta-search/queries.js';
import { crawl, findSeeds, why } from 'dowser';
import { dowser } from '../support/command.js';
import { LOOPBACK, named } from '../support/crawls.js';
import { folderWith } from '../support/scratch.js';
import { html, redirect, serve } from '../support/site.js';

const searxng = (urlsFor) =>
  serve((path) => {
    const { pathname, searchParams } = new URL(path, 'http://any');
    if (pathname !== '/search' || searchParams.get('format') !== 'json') return undefined;
    const results = urlsFor(searchParams.get('q')).map((url) => ({ url, title: '' }));
    return JSON.stringify({ infoboxes: [{ url: 'http://box.test/' }], results });
  });

const description = (template) =>
  `<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
    <Url type="application/x-suggestions+json" template="/suggest?q={searchTerms}"/>
    <Url type="text/html" template="/html?q={searchTerms}"/>
    <Url type="application/rss+xml" indexOffset="0" template="${template}"/>
  </OpenSearchDescription>`;

describe('meta-search', () => {
  it('makes queries of the best terms, in one script each', () =>
    assert.deepEqual(queriesFrom(['a', '鸟类', 'b', '羽毛', 'c']), [
      'a b c',
      '鸟类 羽毛',
      'a b',
      'a c',
      '鸟类',
      'b c',
      '羽毛',
      'a',
      'b',
      'c',
    ]));

  it('puts first what several lists agree on', () => {
    const found = fuse([
      { engine: 'one', query: 'q', urls: ['x', 'both'] },
      { engine: 'two', query: 'q', urls: ['y', 'z', 'both'] },
    ]);
    assert.deepEqual(
      found.map(({ url }) => url),
      ['both', 'x', 'y', 'z'],
    );
    assert.deepEqual(found[0].engines, ['one', 'two']);
  });

  it('reads results in JSON, Atom and HTML', () => {
    const answers = [
      '{"web":{"items":[{"link":"http://a.test/"},{"link":"javascript:1"}]},"next":{"url":"http://engine.test/2"}}',
      '<feed><link rel="next" href="/2"/><entry><link href="http://a.test/"/></entry></feed>',
      html('Results', '', ['/settings', '/click?to=http%3A%2F%2Fa.test%2F', 'http://a.test/#top']),
    ];
    for (const answer of answers) assert.deepEqual(resultsIn(answer, 'http://engine.test/'), ['http://a.test/']);
  });

  it('refuses an engine that cannot be asked, without repeating its key', () => {
    for (const typed of ['http://engine.test/?key=SECRET', 'searxng:SECRET', 'http://me:SECRET@engine.test/?q=%s'])
      assert.throws(
        () => parseEngine(typed),
        ({ name, message }) => name === 'UsageError' && !message.includes('SECRET'),
      );
  });

  it('notices a harvest that halves, or that never rises', () => {
    const watch = new HarvestWatch();
    const falls = [0, 40, 70, 85, 100, 101].map((relevant, spell) =>
      watch.hasFallen({ scored: 100 * spell, relevant }),
    );
    assert.deepEqual(falls, [false, false, false, true, false, true]);
  });

  it('asks each kind of engine, and nobody whom an engine names', async () => {
    const stranger = await serve({});
    const first = await searxng(() => ['http://one.test/', 'http://all.test/']);
    const second = await serve((path) => {
      if (path === '/good.xml') return description('/rss?q={searchTerms}&amp;n={startIndex}&amp;x={other:thing?}');
      if (path === '/bad.xml') return description(`${named('stranger.test', stranger)}/?q={searchTerms}`);
      if (path.startsWith('/away')) return redirect(`${named('stranger.test', stranger)}/`);
      return path === '/rss?q=%E4%BC%81%E9%B9%85%20%26%20ice&n=0&x='
        ? '<rss><item><link>http://all.test/</link></item></rss>'
        : undefined;
    });
    const at = named('second.test', second);
    const engine = [
      `searxng:${named('first.test', first)}`,
      `opensearch:${at}/good.xml`,
      `opensearch:${at}/bad.xml`,
      `${at}/away?q={searchTerms}`,
    ];
    const warnings = [];
    const found = await findSeeds({
      ...LOOPBACK,
      engine,
      query: '企鹅 & ice',
      warn: (message) => warnings.push(message),
    });
    assert.deepEqual(
      found.map(({ url, engines }) => [url, engines.length]),
      [
        ['http://all.test/', 2],
        ['http://one.test/', 1],
      ],
    );
    assert.deepEqual([warnings.length, stranger.log], [2, []]);
  });

  it('reaches a community that no link leads to, at the start and when links run out, through the address guard', async () => {
    const site = await serve((path) =>
      html(path, path === '/' ? 'bread' : 'penguins on the ice', path === '/colony' ? ['/nest'] : []),
    );
    const hidden = await serve({});
    const isLate = (query) => query === 'krill';
    const engine = await searxng((query) => [
      `${site.url}/${isLate(query) ? 'late' : 'colony'}`,
      `${named('inside.test', hidden)}/`,
    ]);
    const dir = folderWith();
    const options = {
      dir,
      seeds: site.url,
      about: 'penguins ice krill',
      delay: 0,
      threads: 1,
      resolve: LOOPBACK.resolve,
    };
    const { relevant, ending } = await crawl({ ...options, engine: `searxng:${named('engine.test', engine)}` });
    assert.deepEqual(
      [relevant, ending, site.paths().sort(), hidden.log],
      [3, 'exhausted', ['/', '/colony', '/late', '/nest'], []],
    );
    assert.match((await why({ dir, url: `${named('inside.test', hidden)}/` })).reason, /address-refused/);
    assert.match((await why({ dir, url: `${site.url}/nest` })).path[0].by, /^engine.test for "penguins/);
  });

  it('runs alone as `dowser seeds`', async () => {
    const engine = await searxng((query) => [`http://a.test/${query.split(' ').length}`]);
    const { status, stdout } = await dowser(
      'seeds',
      '--about',
      'penguins ice krill',
      '--engine',
      `searxng:${engine.url}`,
      '--delay',
      '0',
    );
    assert.deepEqual([status, stdout], [0, 'http://a.test/2\nhttp://a.test/3\n']);
  });
});
