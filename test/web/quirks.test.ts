import assert from 'node:assert/strict';
import { crawled, named } from '../support/crawls.js';
import { html, redirect, serve } from '../support/site.js';

const sending =
  (body, headers = {}) =>
  (_, response) =>
    response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body);
/** Writes an answer that Node's server would refuse to. */
const raw = (headers, body) => (request) =>
  request.socket.end(`HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n${headers}\r\n\r\n${body}`);
const behindCookie = (name, elsewhere) => (request, response) =>
  request.headers.cookie?.includes(`${name}=1`)
    ? response.end(html('Inside', 'penguin'))
    : elsewhere(request, response);
const settingCookie = (name, location) => (_, response) =>
  response.writeHead(302, { location, 'set-cookie': `${name}=1; Path=/` }).end();

/** 企鹅 in GBK. */
const gbk = (head) => Buffer.from(`${head}<title>\xc6\xf3\xb6\xec</title><p>penguin</p>`, 'latin1');
const PENGUIN = html('Penguin', 'penguin');

describe('a crawl of what real servers send', () => {
  let site, rows;
  const outcomes = (...paths) => paths.map((path) => rows[path]?.outcome);
  const areRelevant = (...paths) => assert.deepEqual(outcomes(...paths), Array(paths.length).fill('relevant'));

  before(async () => {
    const starts = {
      '/bom': sending('\ufeff<title>企鹅</title>penguin', { 'content-type': 'text/html; charset=iso-8859-1' }),
      '/meta-charset': sending(gbk('<meta charset="gb2312">')),
      '/misspelt-charset': sending(gbk(''), { 'content-type': 'text/html; charset=gb-2312' }),
      '/base/page': '<base href="../based/"><base href="/second/"><p>Bread</p><a href="leaf">leaf</a>',
      '/moved': redirect('/new/place'),
      '/broken-link': html('Links', 'bread', ['/before', 'http://[bad', 'http://a b:x/', '/after']),
      '/escapes': html('Escapes', 'bread', ['/a%20b%2Fc?q=%2520', '/企鹅', '/100%']),
      '/folder': redirect('/folder/', 301),
      '/refresh': '<meta http-equiv="Refresh" content="0; URL=\'/refreshed\'">',
      '/frames': '<frameset><frame src="/left"><frame src="/right"></frameset>',
      '/inline-frame': '<p>Bread</p><iframe src="/inner"></iframe>',
      '/cookie-here': behindCookie('here', settingCookie('here', '/cookie-here')),
      '/cookie-ring': behindCookie('ring', redirect('/gate')),
      '/cookie-on': settingCookie('on', '/cookie-target'),
      '/session': redirect('/session?PHPSESSID=abc123'),
      '/long-length': raw('Content-Length: 9999', `<html>${PENGUIN}</html>`),
      '/long-length-no-end': raw('Content-Length: 9999', PENGUIN),
      '/short-length': raw(`Content-Length: ${PENGUIN.length}`, `${PENGUIN} and more than was promised`),
      '/noindex': `<meta name="robots" content="noindex">${html('Hidden', 'penguin', ['/from-noindex'])}`,
      '/nofollow': sending(html('End', 'penguin', ['/never']), { 'x-robots-tag': 'nofollow' }),
    };
    const leaves = '/based/leaf /new/beside /before /after /a%20b%2Fc?q=%2520 /%E4%BC%81%E9%B9%85 /100% /folder/leaf';
    const more = '/refreshed /left /right /inner /session?PHPSESSID=abc123 /from-noindex';
    site = await serve({
      '/': html('Home', 'bread', Object.keys(starts)),
      ...starts,
      ...Object.fromEntries(`${leaves} ${more}`.split(' ').map((path) => [path, PENGUIN])),
      '/new/place': html('New', 'bread', ['beside']),
      '/folder/': html('Folder', 'bread', ['leaf']),
      '/gate': settingCookie('ring', '/cookie-ring'),
      '/cookie-target': behindCookie('on', (_, response) => response.writeHead(403).end()),
    });
    const sloppy = await serve({
      '/two-lengths': raw('Content-Length: 5\r\nContent-Length: 7', PENGUIN),
      '/no-number': raw('Content-Length: unknown', PENGUIN),
    });
    const seeds = ['/two-lengths', '/no-number'].map((path) => named('sloppy.test', sloppy) + path);
    ({ rows } = await crawled([site.url, ...seeds]));
  });

  it('believes a byte-order mark before the header', () => assert.equal(rows['/bom'].title, '企鹅'));
  it('finds a charset that is only in <meta>, or is misspelt', () =>
    assert.deepEqual([rows['/meta-charset'].title, rows['/misspelt-charset'].title], ['企鹅', '企鹅']));
  it('takes the first <base>, though it is relative', () => areRelevant('/based/leaf'));
  it('resolves links against the final URL', () => areRelevant('/new/beside'));
  it('keeps the good links beside one that cannot be parsed', () => areRelevant('/before', '/after'));
  it('escapes nothing twice', () => areRelevant('/a%20b%2Fc?q=%2520', '/%E4%BC%81%E9%B9%85', '/100%'));
  it('keeps a trailing slash', () => areRelevant('/folder/leaf'));
  it('follows a meta refresh', () => assert.deepEqual(outcomes('/refresh', '/refreshed'), ['redirect', 'relevant']));
  it('enters frames', () => areRelevant('/left', '/right', '/inner'));
  it('keeps a cookie that a redirect sets, even one that leads back', () =>
    areRelevant('/cookie-target', '/cookie-here', '/cookie-ring'));
  it('gives a session id to a site that insists on it, and keeps it out of the address', () => areRelevant('/session'));
  it('reads a page whose Content-Length is too long, too short, doubled or no number', () =>
    areRelevant('/long-length', '/long-length-no-end', '/short-length', '/two-lengths', '/no-number'));
  it('obeys noindex and nofollow', () => {
    assert.deepEqual(outcomes('/noindex', '/from-noindex', '/nofollow'), ['noindex', 'relevant', 'relevant']);
    assert.ok(!site.paths().includes('/never'));
  });
});

describe('the scope of a crawl', () => {
  it("moves with a seed's redirect, and is not left by a link's", async () => {
    const outside = await serve({ '/landing': PENGUIN });
    const moved = await serve({
      '/': html('Home', 'bread', ['/inside', '/out']),
      '/inside': PENGUIN,
      '/out': redirect(`${named('outside.test', outside)}/landing`),
    });
    const old = await serve({ '/start': redirect(`${named('new.test', moved)}/`, 301) });
    const { rows } = await crawled(`${named('old.test', old)}/start`, { sameSite: true });
    assert.deepEqual([rows['/inside']?.outcome, outside.log], ['relevant', []]);
  });
});
