import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { crawl } from 'dowser';
import { credentialsOf } from '../../jobs/settings/access.js';
import { crawled, everythingIn, named, QUICKLY } from '../support/crawls.js';
import { fileWith, folderWith } from '../support/scratch.js';
import { html, redirect, serve } from '../support/site.js';

const basic = (pair) => `Basic ${Buffer.from(pair).toString('base64')}`;
const sentTo = async (options, ...urls) => {
  const credentials = await credentialsOf(options);
  return urls.map((url) => credentials.headersFor(url) ?? {});
};

describe('credentials', () => {
  it('open their own site, follow no redirect to another, and are never stored', async () => {
    const other = await serve({ '/landing': html('Other', 'penguin') });
    const echo = (request, response) =>
      response
        .writeHead(200, { 'content-encoding': 'gzip', 'set-cookie': 'renewed=fresh-secret', 'x-echo': 'key-13579' })
        .end(gzipSync(html('Echo', `penguin ${JSON.stringify(request.headers)}`, ['/away'])));
    const site = await serve({ '/echo': echo, '/away': redirect(`${named('other.test', other)}/landing`) });
    const { dir, rows } = await crawled(`${named('own.test', site)}/echo`, {
      auth: 'http://own.test=ann:pass=wörd:1',
      header: 'http://own.test=X-Api-Key: key-13579',
      cookie: 'http://own.test=token=cookie-24680; lang=en',
    });
    const { headers } = site.log.find(({ path }) => path === '/away');
    assert.deepEqual(
      [headers.authorization, headers['x-api-key'], headers.cookie],
      [basic('ann:pass=wörd:1'), 'key-13579', 'renewed=fresh-secret; token=cookie-24680; lang=en'],
    );
    assert.deepEqual([rows['/echo'].outcome, rows['/landing'].outcome], ['relevant', 'relevant']);
    for (const { headers } of other.log) assert.ok(!headers.authorization && !headers.cookie && !headers['x-api-key']);
    const stored = everythingIn(dir);
    assert.match(stored, /token=\*+; lang=en/);
    for (const secret of [basic('ann:pass=wörd:1').slice(6), 'key-13579', 'cookie-24680', 'fresh-secret'])
      assert.ok(!stored.includes(secret), secret);
  });

  it('go only to the host named, over https unless http is written, and to its port if one is', async () => {
    const urls = [
      'https://a.org/',
      'https://a.org:8443/',
      'http://a.org/',
      'https://www.a.org/',
      'https://a.org.b.org/',
    ];
    const reached = async (site) =>
      (await sentTo({ auth: `${site}=u:p` }, ...urls)).map((sent) => +('authorization' in sent));
    assert.deepEqual(await reached('A.org'), [1, 1, 0, 0, 0]);
    assert.deepEqual(await reached('http://a.org'), [1, 1, 1, 0, 0]);
    assert.deepEqual(await reached('https://a.org:443/'), [1, 0, 0, 0, 0]);
  });

  it("are read from a browser's cookies, however those were saved", async () => {
    const lines = [
      '# Netscape HTTP Cookie File',
      '#HttpOnly_.a.org\tTRUE\t/\tTRUE\t0\tshared\t1',
      'a.org\tFALSE\t/in\tFALSE\t4102444800\town\tx=y',
      'a.org\tFALSE\t/\tFALSE\t1\texpired\t3',
    ];
    const json = [
      { domain: '.a.org', name: 'shared', value: '1', secure: true, expires: -1 },
      { domain: 'a.org', name: 'own', value: 'x=y', path: '/in', expirationDate: 4102444800.5 },
    ];
    const files = [
      lines.join('\n'),
      `\ufeff${lines.join('\r\n\r\n').replaceAll('\t', '    ')}`,
      Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le'),
      JSON.stringify(json),
      JSON.stringify({ cookies: json }),
    ];
    for (const content of files) {
      const urls = ['https://a.org/in/x', 'https://www.a.org/in', 'http://a.org/', 'https://b.org/'];
      const sent = await sentTo({ cookies: fileWith('cookies.txt', content) }, ...urls);
      assert.deepEqual(
        sent.map(({ cookie }) => cookie),
        ['own=x=y; shared=1', 'shared=1', undefined, undefined],
      );
    }
  });

  it('are checked before anything is written, by messages that do not repeat them', async () => {
    const dir = folderWith();
    const refuses = (options, message) =>
      assert.rejects(
        crawl({ ...QUICKLY, dir, seeds: 'http://own.test:9/', ...options }),
        (error) => message.test(error.message) && !error.message.includes('hunter2'),
      );
    await refuses({ auth: 'ann:hunter2' }, /SITE=USER:PASSWORD/);
    await refuses({ header: 'Authorization: Bearer hunter2==' }, /SITE=NAME: VALUE/);
    await refuses({ header: 'a.org=X: hunter2\r\nY: z' }, /SITE=NAME: VALUE/);
    await refuses({ header: 'a.org=User-Agent: hunter2' }, /cannot set user-agent/);
    await refuses({ cookie: 'session=hunter2' }, /SITE=NAME=VALUE/);
    await refuses({ cookies: fileWith('c.txt', 'session=hunter2') }, /line 1, is not a cookie/);
    await refuses({ cookies: fileWith('c.json', '[{"value": hunter2') }, /not a JSON list/);
    await refuses({ auth: 'own.test=ann:hunter2' }, /write the site as http:\/\/own\.test/);
    await refuses({ proxy: 'ftp://ann:hunter2@proxy' }, /Write --proxy/);
    assert.deepEqual(readdirSync(dir), []);
  });
});

describe('a proxy', () => {
  it('carries every request, but none that the address guard refuses', async () => {
    const links = ['/next', 'http://inner.test/', 'http://127.0.0.1:9/literal', 'http://unknown.internal/name'];
    const proxy = await serve({
      'http://seed.test/start': html('Start', 'penguin', links),
      'http://seed.test/next': html('Next', 'penguin'),
    });
    async function resolve(name) {
      if (name === 'inner.test') return [{ address: '127.0.0.1', family: 4 }];
      throw Object.assign(new Error('not found'), { code: 'ENOTFOUND' });
    }
    const options = { proxy: `http://ann:proxy-secret@127.0.0.1:${proxy.port}`, resolve, allowNet: [] };
    const { dir, outcomes } = await crawled('http://seed.test/start', options);
    assert.deepEqual(outcomes, { relevant: 2, 'address-refused': 3 });
    assert.ok(proxy.log.every(({ path }) => path.startsWith('http://seed.test/')));
    assert.ok(proxy.log.every(({ headers }) => headers['proxy-authorization'] === basic('ann:proxy-secret')));
    assert.ok(!everythingIn(dir).includes('proxy-secret'));
  });
});
