import assert from 'node:assert/strict';
import fc from 'fast-check';
import { formatRecord, parseRecord, splitHead } from '../../store/warc.js';
import { guardedConnector } from '../../web/address-guard.js';
import { ByteBudget } from '../../web/byte-budget.js';
import { HttpClient } from '../../web/http-client.js';
import { normalizeUrl, postAddress, requestId } from '../../web/url.js';
import { followUp } from '../../frontier/follow-up.js';
import { until } from '../support/command.js';
import { serve } from '../support/site.js';
import { responseTo, visitOf } from '../support/visits.js';

const MB = 2 ** 20;
const clientWith = (options) => new HttpClient({ connect: guardedConnector({ isSeedHost: () => true }), ...options });

describe('the budget of bytes', () => {
  it('serves every download in the end, and never gives out more than 96 MB', () => {
    const download = fc.record({ host: fc.constantFrom(...'abcdefgh'), steps: fc.integer({ min: 1, max: 5 }) });
    const property = fc.property(fc.array(download, { minLength: 1, maxLength: 80, size: 'max' }), (downloads) => {
      const [budget, moving, held] = [new ByteBudget(), [], new Map()];
      let finished = 0;
      for (const { host, steps } of downloads) {
        const claimant = { host, steps, step: 0, resume: () => granted(claimant) };
        moving.push(claimant);
      }
      function granted(claimant) {
        held.set(claimant, 2 ** claimant.step++ * MB);
        assert.ok([...held.values()].reduce((sum, bytes) => sum + bytes) <= 96 * MB);
        moving.push(claimant);
      }
      for (let claimant; (claimant = moving.shift());) {
        if (claimant.step < claimant.steps) {
          if (budget.reserve(claimant, 2 ** claimant.step * MB)) granted(claimant);
          continue;
        }
        held.delete(claimant);
        budget.release(claimant);
        budget.review();
        finished++;
      }
      assert.equal(finished, downloads.length);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('holds large bodies while there is no room, and lets small ones by', async () => {
    const closing = (_, response) => response.writeHead(200, { connection: 'close' }).end(Buffer.alloc(9 * MB));
    const site = await serve({ '/large': Buffer.alloc(9 * MB), '/closing': closing, '/small': 'small' });
    let [hasRoom, asked, done] = [false, 0, 0];
    const budget = new ByteBudget(() => ++asked && hasRoom);
    const client = clientWith({ budget });
    const large = ['/large', '/closing'].map((path) => client.get(visitOf(site.url + path)).finally(() => done++));
    await until(() => asked >= 2);
    assert.deepEqual([String((await client.get(visitOf(`${site.url}/small`))).body), done], ['small', 0]);
    hasRoom = true;
    budget.review();
    for (const { body } of await Promise.all(large)) assert.equal(body.length, 9 * MB);
    await client.close();
  });
});

describe('a body that stops short', () => {
  it('is not taken for whole where its end is missing, or on a revisit, however often it comes', async () => {
    const cutOff = (text) => (request) => request.socket.end(`HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n${text}`);
    const site = await serve({ '/html': cutOff('<html><p>Half'), '/text': cutOff('Half') });
    const client = clientWith({});
    const twice = async (path, purpose) => {
      const ask = async () => (await client.get(visitOf(site.url + path, { purpose }))).reason;
      return [await ask(), await ask()];
    };
    assert.deepEqual(await twice('/html', 'page'), ['unreachable', 'unreachable']);
    assert.deepEqual(await twice('/text', 'revisit'), ['unreachable', 'unreachable']);
    assert.deepEqual(await twice('/text', 'page'), ['unreachable', undefined]);
    await client.close();
  });
});

describe('a POST', () => {
  const address = postAddress('http://a/find?in=all', 'q=penguin+ice');

  it('is sent as a form', async () => {
    const site = await serve({ '/find': (request, response) => request.pipe(response) });
    const client = clientWith({});
    const { body } = await client.get(visitOf(postAddress(`${site.url}/find`, 'q=a+b')));
    assert.deepEqual(
      [String(body), site.log[0].headers['content-type']],
      ['q=a+b', 'application/x-www-form-urlencoded'],
    );
    await client.close();
  });

  it('has an id of its own, which comes back from the capture', () => {
    const response = responseTo(address, 'results', { purpose: 'search' });
    const record = splitHead(Buffer.concat(formatRecord(response)), 'utf8');
    assert.match(record.head, /^WARC-Target-URI: http:\/\/a\/find\?in=all\r$/m);
    assert.deepEqual(parseRecord(record, 0).visit, response.visit);
    assert.equal(new Set([address, `${address}s`, 'http://a/find?in=all'].map(requestId)).size, 3);
  });

  it('cannot be made by a link, nor be sent on to another host', () => {
    assert.equal(normalizeUrl(address), 'http://a/find?in=all');
    const after = (status, to) => followUp(responseTo(address, '', { status, headers: `Location: ${to}\r\n` }), 1).url;
    assert.deepEqual(
      [after(303, '/list'), after(307, '/new'), after(307, 'http://b/new')],
      ['http://a/list', 'http://a/new#post:q=penguin+ice', 'http://b/new'],
    );
  });
});
