import assert from 'node:assert/strict';
import fc from 'fast-check';
import { dechunk } from '../../web/message.js';
import { hostOf, normalizeUrl } from '../../web/url.js';

describe('normalising a URL', () => {
  for (const [written, normal] of [
    ['HTTP://Example.TEST:80/a/./b/../%7ec%2f?q=%e4#top', 'http://example.test/a/~c%2F?q=%E4'],
    ['https://user:secret@example.test', 'https://example.test/'],
    ['http://example.test/A/?b=2&utm_source=x&a=1&gclid=y', 'http://example.test/A/?b=2&a=1'],
    ['http://example.test/a?utm_medium=x', 'http://example.test/a'],
    ['http://example.test/%2541 é', 'http://example.test/%2541%20%C3%A9'],
    ['http://example.test/%%34%31', 'http://example.test/%%34%31'],
    ['http://例子.test/', 'http://xn--fsqu00a.test/'],
    ['http://0x7f.1/', 'http://127.0.0.1/'],
    ['http://[', undefined],
  ]) {
    it(`spells ${written} as ${normal}`, () => assert.equal(normalizeUrl(written), normal));
  }

  it('changes nothing the second time', () => {
    const path = fc.string({ unit: fc.constantFrom(...'/.?#&=%241eEa é', '%2e', '%7E', 'utm_x='), maxLength: 12 });
    const property = fc.property(path, (written) => {
      const once = normalizeUrl(`http://example.test/${written}`);
      assert.equal(normalizeUrl(once), once);
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  it('finds the host, whatever the scheme and port', () => {
    assert.deepEqual(['https://a:8443/x:1', 'http://a/', 'http://[::1]:80/', 'http://[::1]/'].map(hostOf), [
      'a',
      'a',
      '[::1]',
      '[::1]',
    ]);
  });
});

describe('joining chunks', () => {
  it('gives back any body that was chunked', () => {
    const property = fc.property(fc.array(fc.uint8Array({ minLength: 1, maxLength: 40 })), (chunks) => {
      const sent = chunks.flatMap((chunk) => [
        Buffer.from(`${chunk.length.toString(16)};x=y\r\n`),
        chunk,
        Buffer.from('\r\n'),
      ]);
      assert.deepEqual(dechunk(Buffer.concat([...sent, Buffer.from('0\r\n\r\n')])), Buffer.concat(chunks));
    });
    fc.assert(property, { seed: 1 });
  });

  it('leaves alone a body that is not chunked', () => assert.equal(String(dechunk(Buffer.from('<p>a\nb'))), '<p>a\nb'));
});
