import assert from 'node:assert/strict';
import { get } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { serve as serveConsole } from 'dowser';
import { ROUTES } from '../../console/routes/index.js';
import { folderWith } from '../support/scratch.js';
import { serveWeb } from '../support/site.js';

const TOKEN = 'a-token-of-enough-length';

describe("the console's API", () => {
  let served;
  afterEach(() => served?.close());

  /** Calls a route, and checks its answer against what the OpenAPI description is made from. */
  async function call(name, { id, ...input } = {}) {
    const [method, path] = name.split(' ');
    const hasBody = method === 'POST' || method === 'PUT';
    const url = new URL(`${path.replace(':id', id)}${hasBody ? '' : `?${new URLSearchParams(input)}`}`, served.url);
    const response = await fetch(url, { method, body: hasBody ? JSON.stringify(input) : undefined });
    if (!response.ok) throw new Error(`${response.status} ${(await response.json()).error}`);
    return ROUTES[name].gives ? response.text() : ROUTES[name].output.parse(await response.json());
  }
  async function crawlWhen(holds) {
    for (; ; await setTimeout(50)) {
      const { crawl, tasks } = await call('GET /api/crawl');
      assert.equal(tasks[0].error, null);
      if (crawl && holds(crawl, tasks[0])) return crawl;
    }
  }
  const statusWith = (headers, path = 'api/crawl') =>
    new Promise((done) => get(served.url + path, { headers }, (response) => done(response.resume().statusCode)));

  it('starts, pauses, seeds and resumes a crawl, and searches it', async () => {
    const [site, other] = [await serveWeb(30), await serveWeb(1)];
    served = await serveConsole({ dir: folderWith(), port: 0 });
    assert.equal((await call('GET /api/crawl')).crawl, null);
    await assert.rejects(call('GET /api/search'), /409 .* no crawl yet/);
    await assert.rejects(call('POST /api/crawl/start', { seeds: ['/etc/hostname'] }), /400 Seed 1/);
    await assert.rejects(call('POST /api/crawl/start', { model: 'mine.mjs' }), /400 .*model/);

    await call('POST /api/crawl/start', { seeds: [`${site.url}/0`], about: ['penguin ice'], delay: 0.15 });
    await crawlWhen(({ state }) => state === 'running');
    await call('POST /api/crawl/pause');
    await crawlWhen(({ state }) => state === 'paused');
    await call('POST /api/crawl/seeds', { seeds: [`${other.url}/0`] });
    const asked = site.log.length;
    await setTimeout(500);
    assert.deepEqual([site.log.length, other.log.length], [asked, 0]);
    await call('POST /api/crawl/resume');
    const { fetched, relevant } = await crawlWhen((_, task) => task.state === 'done');
    assert.deepEqual([fetched, relevant, (await call('GET /api/crawl/harvest')).at(-1)], [31, 11, [31, 11]]);

    const { hits, total, facets } = await call('GET /api/search', { q: 'penguin', facets: true, limit: 3 });
    assert.deepEqual([hits.length, total, facets.site], [3, 11, [{ value: '127.0.0.1', count: 11 }]]);
    assert.equal((await call('GET /api/search', { q: 'penguin', site: 'elsewhere.test' })).total, 0);
    assert.match((await call('GET /api/pages/:id', { id: hits[0].id })).text, /penguin/);
    assert.match(await call('GET /api/pages/:id/copy', { id: hits[0].id }), /<p>The penguin/);
    assert.equal((await call('GET /api/export', { format: 'jsonl' })).trim().split('\n').length, 11);
    assert.equal((await call('GET /api/crawl/hosts'))[0].relevant, 11);
    await assert.rejects(call('GET /api/pages/:id', { id: 'none' }), /404/);
    await assert.rejects(call('POST /api/forget', { target: 'x'.repeat(2 ** 20) }), /413/);
    await assert.rejects(call('GET /api/search', { limit: 0 }), /400 limit/);
  });

  it('describes every route', async () => {
    served = await serveConsole({ dir: folderWith(), port: 0 });
    const { paths } = await (await fetch(`${served.url}api/openapi.json`)).json();
    assert.equal(Object.values(paths).flatMap(Object.keys).length, Object.keys(ROUTES).length);
    const { parameters, requestBody } = paths['/api/labels/{id}'].put;
    assert.deepEqual([parameters[0].in, requestBody.content['application/json'].schema.required], ['path', ['label']]);
  });

  it('refuses foreign Host and Origin headers', async () => {
    served = await serveConsole({ dir: folderWith(), port: 0 });
    const { origin, port } = new URL(served.url);
    for (const headers of [{}, { origin }, { host: `localhost:${port}` }]) assert.equal(await statusWith(headers), 200);
    for (const headers of [
      { host: `rebound.test:${port}` },
      { host: 'localhost.rebound.test' },
      { origin: 'http://elsewhere.test' },
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
    ])
      assert.equal(await statusWith(headers), 403, JSON.stringify(headers));
    assert.equal(await statusWith({ host: 'rebound.test' }, ''), 403);
  });

  it('needs a token beyond loopback, and then asks each request for it', async () => {
    const options = { dir: folderWith(), port: 0 };
    await assert.rejects(serveConsole({ ...options, host: '0.0.0.0' }), /needs a token/);
    await assert.rejects(serveConsole({ ...options, allowHost: 'dowser.test' }), /needs a token/);
    served = await serveConsole({ ...options, allowHost: 'dowser.test', token: TOKEN });
    assert.deepEqual([await statusWith({}), await statusWith({ authorization: 'Bearer wrong' })], [401, 401]);
    assert.equal(await statusWith({ authorization: `Bearer ${TOKEN}`, host: 'dowser.test' }), 200);
    const session = await fetch(`${served.url}api/session`, {
      method: 'POST',
      headers: { authorization: `Bearer ${TOKEN}` },
    });
    assert.equal(await statusWith({ cookie: session.headers.get('set-cookie').split(';')[0] }), 200);
  });
});
