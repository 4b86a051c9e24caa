import assert from 'node:assert/strict';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { readResponse } from '../../page/response.js';
import { responseTo } from '../support/visits.js';

const HTML = 'Content-Type: text/html\r\n';
const read = (body, headers = HTML, status = 200, url = 'http://example.test/a/page') =>
  readResponse(responseTo(url, body, { headers, status }));

describe('decoding a response', () => {
  const TEXT = '潜水员在上升的时候不能太快，这是一个重要的安全规则。';
  const GBK = Buffer.from(
    'c7b1cbaed4b1d4dac9cfc9fdb5c4cab1baf2b2bbc4dcccabbfeca3acd5e2cac7d2bbb8f6d6d8d2aab5c4b0b2c8abb9e6d4f2a1a3',
    'hex',
  );
  const after = (markup, bytes = GBK) => Buffer.concat([Buffer.from(markup), bytes]);

  for (const [name, body, charset] of [
    ['a UTF-8 byte-order mark against the header', `\ufeff${TEXT}`, 'gbk'],
    ['a UTF-16 byte-order mark against the header', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), 'utf-8'],
    ['a byte-order mark against <meta>', `\ufeff<meta charset=big5>${TEXT}`],
    ['the header against <meta>', after('<meta charset=big5>'), '"GB2312"'],
    ['<meta> alone', after('<meta http-equiv=Content-Type content="text/html; charset=gb2312">')],
    ['a misspelt header, and <meta>', after('<meta charset=gbk>'), 'gkb'],
    ['a misspelt GB charset', after('<meta charset=gb-2312>')],
    ['a misspelt UTF-8', TEXT, 'uft-8'],
    ['a charset that browsers refuse', GBK, 'hz-gb-2312'],
    ['its bytes, if they are UTF-8 under an old <meta>', `<meta charset=gbk>${TEXT}`],
    ['nothing', GBK],
  ]) {
    it(`goes by ${name}`, async () => {
      const { page } = await read(body, `content-type: TEXT/HTML${charset ? `; charset=${charset}` : ''}\r\n`);
      assert.equal(page.text, TEXT);
    });
  }

  it('finds a late <meta>', async () => {
    const body = after(`<!--${' '.repeat(5000)}--><meta charset=koi8-r>`, Buffer.from('c4c1', 'hex'));
    assert.equal((await read(body)).page.text, 'да');
  });

  it('knows what a misspelt charset means, where the text is too short to tell', async () => {
    for (const [charset, hex, text] of [
      ['gb-2312', 'c6f3b6ec', '企鹅'],
      ['CP936', 'c6f3b6ec', '企鹅'],
      ['big-5', 'b4eec0a3', '減壓'],
      ['iso8859_2', 'b3', 'ł'],
      ['win-1251', 'e4e0', 'да'],
    ]) {
      const bytes = Buffer.from(hex, 'hex');
      assert.equal((await read(after(`<meta charset="${charset}">`, bytes))).page.text, text);
      assert.equal((await read(bytes, `Content-Type: text/html; charset=${charset}\r\n`)).page.text, text);
    }
  });

  it('guesses at Western text', async () =>
    assert.equal(
      (await read(Buffer.from('F\xe4hre \x93caf\xe9\x94 in the town', 'latin1'))).page.text,
      'Fähre “café” in the town',
    ));

  it('takes a few bytes that could be Chinese, Japanese or Korean for Chinese', async () =>
    assert.equal((await read(GBK.subarray(6, 18))).page.text, TEXT.slice(3, 9)));

  for (const [coding, compress] of [
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
  ]) {
    it(`undoes ${coding} from ${compress.name}`, async () => {
      const { page, contentHash } = await read(compress('<p>abc'), `Content-Encoding: ${coding}\r\n`);
      assert.deepEqual([page.text, contentHash], ['abc', (await read('<p>abc', '')).contentHash]);
    });
  }

  it('says why there is no page', async () => {
    const why = (...response) => read(...response).then(({ reason, detail }) => `${reason}: ${detail}`);
    assert.equal(await why('', '', 404), 'http-error: HTTP 404');
    assert.equal(await why('', 'Location: ../b\r\n', 301), 'redirected: http://example.test/b');
    assert.equal(await why('', 'Content-Type: image/png\r\n'), 'unsupported-type: image/png');
    assert.equal(
      await why(deflateSync(String(Array.from({ length: 900 }, (_, n) => n ** 3))), ''),
      'unsupported-type: neither HTML nor text',
    );
    assert.equal(await why(gzipSync(Buffer.alloc(2 ** 25)), 'Content-Encoding: gzip\r\n'), 'too-large: over 16 MB');
    assert.match(await why('\x1f\x00garbage', 'Content-Encoding: gzip\r\n'), /^damaged/);
  });
});

describe("a response's headers", () => {
  const FORM = '<form action=/search><input name=q></form>';
  const pageUnder = async (headers, body = FORM) => (await read(body, `${HTML}${headers}\r\n`)).page;

  it('can forbid indexing and following, to us or to all', async () => {
    const page = await pageUnder(
      'X-Robots-Tag: otherbot: noai\r\nx-robots-tag: noindex\r\nX-Robots-Tag: dowser: nofollow',
    );
    assert.deepEqual([page.kind, page.nofollow, page.optOuts, page.leads.searchForms], ['noindex', true, [], []]);
    assert.equal((await pageUnder('X-Robots-Tag: otherbot: none')).leads.searchForms.length, 1);
  });

  it('give the canonical address, licence and feeds', async () => {
    const page = await pageUnder(
      'Link: </x,y>; title="a, <b>; rel=license"; rel="canonical", <//c.test/by>; REL=license\r\n' +
        'Link: <feed>; rel=alternate; type="application/atom+xml", </other>; rel=canonical; anchor="/else"',
    );
    assert.deepEqual(
      [page.canonical, page.licence, page.leads.feeds],
      ['http://example.test/x,y', 'http://c.test/by', ['http://example.test/a/feed']],
    );
  });

  it('reserve the rights of text and data mining', async () => {
    const page = await pageUnder('TDM-Reservation: 1\r\nTDM-Policy: http://a.test/policy');
    assert.deepEqual([page.optOuts, page.meta['tdm-policy']], [['tdm-reservation'], 'http://a.test/policy']);
    assert.deepEqual((await pageUnder('TDM-Reservation: 0')).optOuts, []);
  });

  it("tell of a firewall's challenge, whose links are not followed", async () => {
    const { kind, links } = await pageUnder('cf-mitigated: challenge', '<a href=/pass>Go on</a>');
    assert.deepEqual([kind, links], ['challenge', []]);
  });
});

describe('the kind of a page', () => {
  const MENU = '<li><a href=/x>A section of the site</a>'.repeat(80);
  const PROSE = '<p>This paragraph goes on about its subject for long enough to count as a line of prose.'.repeat(20);
  const LOGIN = '<form method=post><input name=user><input type=password name=pass></form>';

  for (const [kind, title, body] of [
    ['soft-404', 'Page not found | Example', `${MENU}<p>Try a search.`],
    ['soft-404', '404 Not Found', ''],
    ['soft-404', 'Example', `${MENU}<h1>Oops! That page can’t be found.</h1>`],
    ['soft-404', 'Example', '<p>Sorry, the page you are looking for does not exist.'],
    ['soft-404', 'Example', '<p>The requested page could not be found on this server.'],
    ['soft-404', '页面不存在_示例网', MENU],
    ['soft-404', '提示', '<p>抱歉，您访问的页面不存在或已被删除！'],
    ['soft-404', '找不到網頁', ''],
    ['login', 'Sign in - Example', MENU + LOGIN],
    ['login', 'Example', `<h1>Welcome</h1>${LOGIN}`],
    ['login', 'Example', '<p>You must be logged in to view this page.'],
    ['login', '用户登录-示例网', MENU + LOGIN],
    ['login', '提示信息', '<p>您需要登录后才能查看本帖。'],
    ['challenge', 'Just a moment...', '<div id=app></div><script src=c.js></script>'],
    ['challenge', 'Example', '<p>Please verify that you are a human.'],
    ['challenge', '安全验证', '<p>请拖动滑块完成拼图'],
    ['challenge', '提示', '<p>您的访问过于频繁，请稍后再试。'],
    ['content', 'Page not found', PROSE],
    ['content', 'CS 404', '<p>Lectures are on Mondays.'],
    ['content', 'Penguins', '<p>The species is not found in the Arctic.'],
    ['content', 'Penguins', `${MENU}<h1>Log in</h1>${LOGIN}<p>Penguins swim.`],
    ['content', 'Penguins', `${LOGIN}<p>Penguins swim, and they cannot fly.`],
    ['content', 'Login', PROSE + LOGIN],
    ['content', 'CAPTCHA - Encyclopedia', PROSE],
    ['content', 'Contact', '<form><textarea></textarea>Prove you are human: 2 + 2</form>'],
    ['content', '诺曼底登陆', '<p>盟军在一九四四年登陆。'],
    ['content', '如何解决页面不存在的问题', '<p>先检查地址。'],
  ]) {
    it(`is ${kind} for "${title}" over "${body.replace(MENU, '').slice(0, 40)}"`, async () =>
      assert.equal((await read(`<title>${title}</title>${body}`)).page.kind, kind));
  }
});
