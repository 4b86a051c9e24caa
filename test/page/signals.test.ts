import assert from 'node:assert/strict';
import fc from 'fast-check';
import { resolverFor } from '../../page/addresses.js';
import { linksToFollow, withDirectives } from '../../page/directives.js';
import { readDocument, readHtml } from '../../page/read.js';
import { pageWith } from '../../schemas/page.js';
import { normalizeUrl } from '../../web/url.js';

const SITE = 'http://example.test';
const BASE = `${SITE}/a/page.html`;
const read = (html) => readHtml(html, BASE);
const pathsOf = (links) => links.map(({ url }) => url.replace(SITE, ''));
const LONG = '<p>A sentence of the kind that fills an ordinary page. '.repeat(10);

describe('directives to robots', () => {
  for (const [tags, kind, followed, optOuts = []] of [
    ['<meta name=robots content="index, follow, max-image-preview: none">', 'content', ['/b']],
    ['<META NAME="ROBOTS" CONTENT="NOINDEX">', 'noindex', ['/b']],
    ['<meta name=robots content=nofollow>', 'content', []],
    ['<meta name=robots content=all><meta name=robots content=none>', 'noindex', []],
    ['<meta name=Dowser content="noindex nofollow">', 'noindex', []],
    ['<meta name=otherbot content=none>', 'content', ['/b']],
    ['<meta name=robots content="noimageai,noai">', 'content', ['/b'], ['noai', 'noimageai']],
    ['<meta name=tdm-reservation content=1>', 'content', ['/b'], ['tdm-reservation']],
    ['<meta name=tdm-reservation content=0>', 'content', ['/b']],
  ]) {
    it(`are read from ${tags}`, () => {
      const page = read(`${tags}<a href=/b rel=nofollowers>b</a><a href=/c rel="ugc NoFollow">c</a>`);
      assert.deepEqual([page.kind, pathsOf(linksToFollow(page)), page.optOuts], [kind, followed, optOuts]);
      assert.equal(page.links.length, 2);
    });
  }

  it('are read from a header, which may name another robot', () => {
    const kindAfter = (value) => withDirectives(pageWith(), value).kind;
    assert.equal(kindAfter('otherbot: nofollow, noindex'), 'content');
    assert.equal(kindAfter('otherbot: nofollow, dowser: noindex'), 'noindex');
    assert.equal(kindAfter('unavailable_after: 25 Jun 2030 15:00:00 GMT, noindex'), 'noindex');
    assert.equal(withDirectives(pageWith({ kind: 'login' }), 'noindex').kind, 'login');
  });
});

describe("a page's licence", () => {
  const BY = 'https://creativecommons.org/licenses/by/4.0/';
  for (const [html, licence] of [
    [`<link rel=license href=/terms><a href=${BY}>CC</a>`, `${SITE}/terms`],
    ['<a rel="noopener license" href=terms>Terms</a>', `${SITE}/a/terms`],
    ['<meta name=DCTERMS.license content=CC0-1.0>', 'CC0-1.0'],
    [`<meta name=copyright content="Seabird News"><a href=${BY}>CC</a>`, BY],
    ['<meta name=dc.rights content="All rights reserved">', 'All rights reserved'],
    [`<a href=${BY}>1</a><a href=${BY.replace('by', 'by-nc')}>2</a>`, ''],
    ['<a href=https://creativecommons.org/about>CC</a>', ''],
  ]) {
    it(`is "${licence}" in ${html}`, () => assert.equal(read(html).licence, licence));
  }
});

describe('a meta refresh', () => {
  for (const content of ['0; url=../b', "0;URL='../b'", '5, Url = ../b', '0.5 ../b']) {
    it(`leads on from "${content}"`, () => {
      const { kind, refresh, links } = read(`<meta http-equiv=Refresh content="${content}">Moved`);
      assert.deepEqual([kind, refresh, pathsOf(links)], ['redirect', `${SITE}/b`, ['/b']]);
    });
  }

  it('leaves a page that has content, or stays long, a document', () => {
    for (const html of [
      `<meta http-equiv=refresh content="0;url=/b">${LONG}`,
      '<meta http-equiv=refresh content="600;url=/b">a',
    ])
      assert.deepEqual([read(html).kind, pathsOf(read(html).links)], ['content', ['/b']]);
  });

  it('leads nowhere if it reloads the page or runs a script', () => {
    for (const content of ['0', '0;url=page.html', '0;url=javascript:go()', 'soon'])
      assert.deepEqual(read(`<meta http-equiv=refresh content="${content}">`).links, []);
  });
});

describe('a script shell', () => {
  const SCRIPT = '<script src=/main.js></script>';
  for (const [kind, html] of [
    ['shell', `<title>App</title><div id=root></div>${SCRIPT}`],
    ['shell', `<noscript>This site needs a modern browser.</noscript><div>Loading…</div>${SCRIPT}`],
    [
      'shell',
      `<nav><a href=/>Home</a> <a href=/a>About</a></nav><app-root></app-root><footer>© Birds</footer>${SCRIPT}`,
    ],
    ['shell', `<h1>新闻</h1><div id="app">正在加载...</div>${SCRIPT}`],
    ['shell', '<h1>Birds</h1><ul id=list></ul><script>document.querySelector("#list").append(1)</script>'],
    ['shell', `<noscript><meta http-equiv=refresh content="0;url=/plain"></noscript>${SCRIPT}`],
    ['content', '<div id=root></div><script type=application/ld+json>{}</script>'],
    ['shell', '<script>document.write("Birds")</script>'],
    ['content', '<script>window.status = "Welcome"</script><script src=""></script>'],
    ['content', '<script>document.write("cut off'],
    ['content', `<h1>Office hours</h1>Mondays at ten.<div id=clear></div>${SCRIPT}`],
    ['content', `<div id=root></div>${LONG}${SCRIPT}`],
    ['content', `<div id=root></div><noscript>${LONG}${LONG}</noscript>${SCRIPT}`],
    ['content', `<a href=/a><img src=a.png></a><a href=/b><img src=b.png></a>${SCRIPT}`],
    ['content', `${SCRIPT}<frameset><frame src=a></frameset>`],
  ]) {
    it(`is ${kind === 'shell' ? '' : 'not '}${html.slice(0, 70)}`, () => assert.equal(read(html).kind, kind));
  }
});

describe('addresses', () => {
  it('lead into frames', () => {
    const html = '<frameset><frame src=menu.html><frame src=/main.html></frameset><iframe src=../c></iframe>';
    assert.deepEqual(pathsOf(read(html).links), ['/a/menu.html', '/main.html', '/c']);
  });

  it('are resolved against the first <base> that has one, if links can be', () => {
    const pathAfter = (bases) => pathsOf(read(`${bases}<a href=x>x</a>`).links)[0];
    assert.equal(pathAfter('<base target=_top><base href=b/><base href=/c/>'), '/a/b/x');
    for (const base of ['about:blank', 'http://[', '']) assert.equal(pathAfter(`<base href="${base}">`), '/a/x');
  });

  it('outlast one that cannot be parsed', () => {
    const html = ['b', 'http://[', 'http://a b/', 'http://a.test:99999/x', '//', 'c'].map(
      (url) => `<a href="${url}">x</a>`,
    );
    assert.deepEqual(pathsOf(read(html.join('')).links), ['/a/b', '/a/c']);
  });

  it('are spelt as the URL parser would spell them', () => {
    const units = [...'/.aZ_-~,+=#?%:;@ \\', '..', '//', 'http://', 'https://', 'A.test', ':80', '0x7f.1', '%2e', '\n'];
    const base = fc.constantFrom(
      BASE,
      `${SITE}/a/?q=/b`,
      'https://u:p@B.test:443/(S(aaaaaaaaaaaaaaaaaaaaaaaa))/c;jsessionid=1/d',
    );
    const link = fc.tuple(fc.constantFrom('', 'http://'), fc.string({ unit: fc.constantFrom(...units), maxLength: 6 }));
    const property = fc.property(base, link, (base, parts) =>
      assert.equal(resolverFor(base)(parts.join('')), normalizeUrl(parts.join(''), base) ?? ''),
    );
    fc.assert(property, { seed: 1, numRuns: 10_000 });
  });

  it('include the canonical one, and those of feeds', () => {
    const { page, feeds } = readDocument(
      '<link rel=canonical href=/c><link rel=alternate type=application/atom+xml href=f><link rel=alternate href=/de>',
      BASE,
    );
    assert.deepEqual([page.canonical, feeds], [`${SITE}/c`, [`${SITE}/a/f`]]);
  });
});

describe('reading forms', () => {
  it('gives their controls in order, and passes over a form within a form', () => {
    const forms = readDocument(`<input name=outside><form action=/s class=find>Find <input name=q placeholder=Words>
      <form action=/t><select name=in><option value=1>Birds<option selected>Fish</select>
      <textarea name=t>a &amp; b</textarea><button>Go</button></form><form method=post>`).forms();
    assert.deepEqual(
      forms.map(({ action, method, hints }) => [action, method, hints]),
      [
        ['/s', '', 'find'],
        ['', 'post', ''],
      ],
    );
    assert.deepEqual(
      forms[0].controls.map(({ type, name, value, hints }) => [type, name, value, hints].join()),
      ['text,q,,Words', 'select,in,,', 'textarea,t,a & b,', 'submit,,,'],
    );
    assert.deepEqual(forms[0].controls[1].options, [
      { value: '1', label: 'Birds', selected: false },
      { value: 'Fish', label: 'Fish', selected: true },
    ]);
  });

  it('keeps a password field that comes past the limit', () => {
    const [{ controls }] = readDocument(`<form>${'<input>'.repeat(500)}<input type=PASSWORD>`).forms();
    assert.deepEqual([controls.length, controls.at(-1).type], [100, 'password']);
  });
});
