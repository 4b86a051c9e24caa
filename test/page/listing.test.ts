import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readResponse } from '../../page/response.js';
import { escapeXml } from '../../page/xml.js';
import { normalizeUrl } from '../../web/url.js';
import { responseTo } from '../support/visits.js';

const read = (body, type = 'application/xml') =>
  readResponse(responseTo('http://a.test/dir/list', body, { headers: `Content-Type: ${type}\r\n` }));

async function urlsIn(...response) {
  const { page } = await read(...response);
  assert.equal(page.kind, 'listing');
  return page.links.map(({ url }) => url);
}

const sitemapOf = (urls) =>
  `<?xml version="1.0"?><!-- <html> --><urlset>${urls.map((url) => `<url><loc>\n${escapeXml(url)}\n</loc></url>`).join('')}</urlset>`;
const URLS = ['http://a.test/1?a=1&b=2', 'http://a.test/2'];

describe('reading a sitemap', () => {
  it('gives back any addresses that were written in one', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.webUrl({ withQueryParameters: true })), async (urls) =>
        assert.deepEqual(
          await urlsIn(sitemapOf(urls)),
          urls.map((url) => normalizeUrl(url)),
        ),
      ),
      { seed: 1, numRuns: 50 },
    ));

  for (const [name, body, type] of [
    ['as HTML', sitemapOf(URLS), 'text/html'],
    ['gzipped', gzipSync(sitemapOf(URLS)), 'application/x-gzip'],
    ['in UTF-16', Buffer.from(`\ufeff${sitemapOf(URLS)}`, 'utf16le'), 'text/xml'],
    ['cut short', sitemapOf(URLS).replace('</url></urlset>', ''), 'text/xml'],
    ['as text', `\ufeff${URLS.join('\r\n\r\n')}\r\n`, 'text/plain'],
    ['as gzipped text', gzipSync(URLS.join('\n')), 'application/octet-stream'],
  ])
    it(`reads one sent ${name}`, async () => assert.deepEqual(await urlsIn(body, type), URLS));

  it("takes an entry's own address, and not its images' or translations'", async () => {
    const entry =
      '<i:image><i:loc>/i.png</i:loc></i:image><x:link rel="alternate" href="/de"/><s:loc><![CDATA[/en]]></s:loc>';
    assert.deepEqual(await urlsIn(`<s:urlset><s:url>${entry}</s:url></s:urlset>`), ['http://a.test/en']);
  });

  it("knows that an index's entries are sitemaps", async () => {
    const { page } = await read('<sitemapindex><sitemap><loc>http://a.test/1.xml.gz</loc></sitemap></sitemapindex>');
    assert.deepEqual(page.leads.feeds, ['http://a.test/1.xml.gz']);
  });

  it('reads a compressed one of more than a page may have, and the whole entries of one that was cut off', async () => {
    const padded = (megabytes) => sitemapOf(URLS).replace('<url>', `<!--${' '.repeat(megabytes * 2 ** 20)}--><url>`);
    assert.deepEqual(await urlsIn(gzipSync(padded(17), { level: 1 }), 'application/gzip'), URLS);
    const cutOff = (body, type) =>
      readResponse({
        ...responseTo('http://a.test/', body, { headers: `Content-Type: ${type}\r\n` }),
        truncated: true,
      });
    for (const [body, type] of [
      [sitemapOf([...URLS, 'http://a.test/345']).replace(/45[^]*/, ''), 'text/xml'],
      [[...URLS, 'http://a.test/3'].join('\n'), 'text/plain'],
    ])
      assert.deepEqual(
        (await cutOff(body, type)).page.links.map(({ url }) => url),
        URLS,
      );
    assert.equal((await cutOff('Some prose', 'text/plain')).reason, 'too-large');
  });

  it('takes neither prose nor other XML for one', async () => {
    assert.equal((await read('See\nhttp://a.test/\nfor more.', 'text/plain')).page.kind, 'content');
    assert.equal((await read('<svg><url>http://a.test/</url></svg>')).reason, 'unsupported-type');
    assert.equal((await read(gzipSync('<p>An archive'), 'application/gzip')).reason, 'unsupported-type');
  });

  it('is not swamped by nesting, entities or compression', async () => {
    assert.deepEqual(await urlsIn(sitemapOf(URLS).replace('</urlset>', '<a>'.repeat(100_000))), URLS);
    const entities =
      '<!DOCTYPE urlset [<!ENTITY a SYSTEM "file:///etc/passwd">]><urlset><url><loc>/&a;</loc></url></urlset>';
    assert.deepEqual(await urlsIn(entities), ['http://a.test/&a;']);
    assert.equal((await read(gzipSync(Buffer.alloc(2 ** 25)), 'application/gzip')).reason, 'too-large');
  });
});

describe('reading a feed', () => {
  it('gives each RSS item with its title and summary as text', async () => {
    const { page } = await read(
      `<rss><channel><title>News</title><link>http://a.test/</link>
        <item><title>Fish &amp;amp; ice</title><link>/1</link><description>&lt;b>Cold&lt;/b> seas</description></item>
        <item><guid>http://a.test/2</guid></item><item><guid>tag:3</guid></item></channel></rss>`,
      'application/rss+xml',
    );
    assert.equal(page.title, 'News');
    assert.deepEqual(
      page.links.map(({ url, anchor, context }) => [url, anchor, context]),
      [
        ['http://a.test/1', 'Fish & ice', 'Cold seas'],
        ['http://a.test/2', '', ''],
      ],
    );
  });

  it("follows Atom's alternate links, its base and its older pages", async () => {
    const { page } = await read(
      `<feed xml:base="/posts/"><link rel="self" href="/feed"/><link rel="next" href="?page=2"/>
        <entry><link rel="edit" href="edit"/><link href="one"/><source><link href="elsewhere"/></source></entry></feed>`,
      'application/atom+xml',
    );
    assert.deepEqual(
      page.links.map(({ url }) => url),
      ['http://a.test/posts/?page=2', 'http://a.test/posts/one'],
    );
    assert.deepEqual(page.leads.feeds, ['http://a.test/posts/?page=2']);
  });

  it('reads RSS 1.0 in the encoding that it declares', async () => {
    const xml =
      '<?xml version="1.0" encoding="big5"?><rdf:RDF><item rdf:about="http://a.test/1"><title>\xb4\xee\xc0\xa3</title></item></rdf:RDF>';
    const [{ url, anchor }] = (await read(Buffer.from(xml, 'latin1'))).page.links;
    assert.deepEqual([url, anchor], ['http://a.test/1', '減壓']);
  });
});
