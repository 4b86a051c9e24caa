import assert from 'node:assert/strict';
import { addressPolicy, guardedConnector } from '../../web/address-guard.js';
import { Connections } from '../../web/connections.js';
import { HttpClient } from '../../web/http-client.js';
import { MAX_BODY_BYTES } from '../../web/message.js';
import { serve } from '../support/site.js';
import { visitOf } from '../support/visits.js';

async function get(urls, guard = {}, options = {}) {
  const client = new HttpClient({
    connect: guardedConnector({ isSeedHost: () => false, allowNet: ['127.0.0.1'], ...guard }),
    ...options,
  });
  const results = [];
  for (const url of urls) {
    results.push(await client.get(visitOf(url)));
    await new Promise(setImmediate);
  }
  await client.close();
  return results;
}

describe('the address policy', () => {
  const NOT_PUBLIC =
    '127.0.0.1 10.1.2.3 172.16.0.1 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1 fd00::1 ::ffff:10.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 ::a00:1 2002:a00:1::1'.split(
      ' ',
    );
  const allowedBy = (options, host = 'a.test') =>
    NOT_PUBLIC.filter((address) =>
      addressPolicy({ isSeedHost: (name) => name === 'seed.test', ...options })(host, address),
    );

  it('refuses every address that is not public', () => assert.deepEqual(allowedBy({}), []));
  it('allows public addresses', () =>
    assert.ok(
      ['11.0.0.1', '2600::1', '64:ff9b::b00:1'].every((address) =>
        addressPolicy({ isSeedHost: () => false })('a.test', address),
      ),
    ));
  it('allows the networks named', () =>
    assert.deepEqual(allowedBy({ allowNet: ['10.0.0.0/8', 'fd00::/8'] }), ['10.1.2.3', 'fd00::1', '::ffff:10.0.0.1']));
  it("allows a seed's host anywhere", () => assert.deepEqual(allowedBy({}, 'seed.test'), NOT_PUBLIC));
  it('names a network that it cannot read', () =>
    assert.throws(() => allowedBy({ allowNet: ['10/8'] }), /"10\/8" is not a network/));
});

describe('the HTTP client', () => {
  it('keeps its connection alive, and says who it is', async () => {
    const site = await serve({ '/a': 'one', '/b': 'two' });
    const results = await get([`${site.url}/a`, `${site.url}/b`], {}, { contact: 'me@example.test\r\nX: y' });
    assert.deepEqual(
      results.map(({ body }) => String(body)),
      ['one', 'two'],
    );
    assert.equal(site.log[0].port, site.log[1].port);
    assert.match(site.log[0].headers['user-agent'], /^Dowser\/.*me@example\.test/);
    assert.equal(site.log[0].headers.x, undefined);
  });

  it('connects to no refused address, whether literal or looked up', async () => {
    const site = await serve({ '/': 'secret' });
    const resolve = async () => [{ address: '127.0.0.1', family: 4 }];
    const results = await get([`${site.url}/`, `http://inner.test:${site.port}/`], { allowNet: [], resolve });
    assert.deepEqual(
      results.map(({ reason }) => reason),
      ['address-refused', 'address-refused'],
    );
    assert.deepEqual(site.log, []);
  });

  it('connects to the address that it checked, though the name changes its answer', async () => {
    const site = await serve({ '/': 'fine' });
    const answers = ['127.0.0.1', '127.0.0.2'];
    const resolve = async () => [
      { address: '127.0.0.3', family: 4 },
      { address: answers.shift(), family: 4 },
    ];
    const [{ body }] = await get([`http://shifty.test:${site.port}/`], { resolve });
    assert.deepEqual([String(body), answers], ['fine', ['127.0.0.2']]);
  });

  it('cuts off a body that never ends', async () => {
    const pour = (request, response) =>
      response.write(Buffer.alloc(2 ** 20), (error) => error || pour(request, response));
    const [{ body, truncated }] = await get([`${(await serve({ '/': pour })).url}/`]);
    assert.deepEqual([body.length, truncated], [MAX_BODY_BYTES, true]);
  });

  it('gives up on a server that is silent, drips, or hangs up', async () => {
    const drip = (request, response) =>
      response.write('.', (error) => error || setTimeout(drip, 20, request, response));
    const hangUp = (_, response) =>
      response.writeHead(200, { 'content-length': 9 }).write('half', () => response.destroy());
    const { url } = await serve({ '/silent': () => {}, '/drip': drip, '/half': hangUp });
    const results = await get([`${url}/silent`, `${url}/drip`, `${url}/half`], {}, { timeoutMs: 100 });
    assert.deepEqual(
      results.map(({ reason }) => reason),
      ['unreachable', 'too-slow', 'unreachable'],
    );
  });
});

describe('kept-alive connections', () => {
  const origin = (number) => `http://127.0.0.1:${1 + number}`;

  it('lends each to one request at a time, and again only if it is sound', async () => {
    const connections = new Connections({});
    const [sound, broken] = [connections.borrow(origin(0)), connections.borrow(origin(0))];
    assert.notEqual(sound, broken);
    connections.giveBack(origin(0), sound, true);
    connections.giveBack(origin(0), broken, false);
    await new Promise(setImmediate);
    assert.equal(connections.borrow(origin(0)), sound);
    assert.deepEqual([sound.destroyed, broken.destroyed], [false, true]);
    await connections.destroy();
    assert.ok(sound.destroyed);
  });

  it('closes the oldest of very many that are idle', async () => {
    const connections = new Connections({});
    const all = Array.from({ length: 5000 }, (_, number) => connections.borrow(origin(number)));
    all.forEach((connection, number) => connections.giveBack(origin(number), connection, true));
    assert.ok(all.filter(({ destroyed }) => !destroyed).length <= 2048);
    assert.deepEqual([all[0].destroyed, all.at(-1).destroyed], [true, false]);
    await connections.destroy();
  });
});
