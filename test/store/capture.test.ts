import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Capture } from '../../store/capture.js';
import { readCapture, segmentPath } from '../../store/capture-reader.js';
import { readWarc } from '../../store/warc-file.js';
import { collect, fileWith, folderWith } from '../support/scratch.js';
import { responseTo, visitOf } from '../support/visits.js';

const visitsIn = (folder, from) => [...readCapture(folder, from)].flatMap(({ fetched }) => fetched ?? []);
const bodiesOf = (visits) => visits.map(({ body }) => String(body));

async function captureOf(bodies, { synced = bodies.length, segmentBytes } = {}) {
  const folder = folderWith();
  const capture = new Capture(folder, segmentBytes);
  const ends = [];
  for (const [index, body] of bodies.entries()) {
    ends.push(await capture.append([responseTo(`http://a.test/${index}`, body)]));
    if (index + 1 === synced) capture.sync();
  }
  capture.close();
  return { folder, ends };
}

describe('the capture', () => {
  it('gives back any bodies, from any cursor, across files', async () => {
    const property = fc.asyncProperty(
      fc.array(fc.uint8Array({ maxLength: 20_000, size: 'max' }), { minLength: 1, maxLength: 6 }),
      async (bodies) => {
        const { folder, ends } = await captureOf(bodies, { segmentBytes: 10_000 });
        assert.deepEqual(
          visitsIn(folder).map(({ body }) => new Uint8Array(body)),
          bodies,
        );
        assert.equal(visitsIn(folder, ends[0]).length, bodies.length - 1);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('holds the visits that got no response too', async () => {
    const folder = folderWith();
    const capture = new Capture(folder);
    const outcome = {
      visit: visitOf('http://a.test/', { depth: 3, position: capture.end }),
      reason: 'unreachable',
      detail: 'no\r\nroute',
    };
    await capture.append([outcome]);
    capture.close();
    assert.deepEqual(visitsIn(folder), [{ ...outcome, detail: 'no route' }]);
  });

  it('cuts off a last record that is torn at any byte, and goes on', async () => {
    const { folder, ends } = await captureOf(['first', 'second'], { synced: 1 });
    const whole = readFileSync(segmentPath(folder, 0));
    for (let length = ends[0]; length < ends[1]; length += 7) {
      // A power cut can leave zeros where the rest should be.
      writeFileSync(
        segmentPath(folder, 0),
        Buffer.concat([whole.subarray(0, length)], length % 2 ? length : ends[1] + 99),
      );
      const capture = new Capture(folder);
      const kept = capture.end === ends[0] ? ['first'] : ['first', 'second'];
      await capture.append([responseTo('http://a.test/next', 'next')]);
      capture.close();
      assert.deepEqual(bodiesOf(await collect(readWarc(segmentPath(folder, 0)))), [...kept, 'next']);
      assert.ok(kept.length === 1 || length >= ends[1] - 3, 'only a record whose last bytes are zeros anyway is whole');
    }
  });

  it('reports damage to what was synced, and cuts nothing off', async () => {
    const { folder, ends } = await captureOf(['first', 'second', 'third']);
    const bytes = readFileSync(segmentPath(folder, 0));
    bytes[ends[0] + 60] ^= 0xff;
    writeFileSync(segmentPath(folder, 0), bytes);
    new Capture(folder).close();
    assert.throws(() => visitsIn(folder), new RegExp(`damaged or missing at byte ${ends[0]}`));
    assert.deepEqual(bodiesOf(visitsIn(folder, ends[1])), ['third']);
  });

  it('starts a new file when one is full', async () => {
    const { folder } = await captureOf(['a', 'b', 'c'], { segmentBytes: 400 });
    assert.equal(readdirSync(folder).filter((name) => name.endsWith('.warc.gz')).length, 3);
  });
});

describe("another tool's WARC", () => {
  const record = (type, url, block) =>
    `WARC/1.0\r\nwarc-type: ${type}\r\nWARC-Target-URI: <${url}>\r\nWARC-Date: 2020-01-02T03:04:05Z\r\ncontent-length: ${block.length}\r\n\r\n${block}\r\n\r\n`;
  const RECORDS = [
    record('request', 'http://a.test/', 'GET / HTTP/1.1\r\n\r\n'),
    record(
      'response',
      'http://a.test/',
      'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n',
    ),
    record('response', 'dns:a.test', 'nothing'),
    record('response', 'http://a.test/big', `HTTP/1.0 200 OK\n\n${'x'.repeat(3_000_000)}`),
  ];

  for (const [form, bytes] of Object.entries({
    plain: RECORDS.join(''),
    'compressed a record at a time': Buffer.concat(RECORDS.map((text) => gzipSync(text))),
    'compressed whole': gzipSync(RECORDS.join('')),
  })) {
    it(`is read ${form}`, async () => {
      const visits = await collect(readWarc(fileWith('a.warc', bytes)));
      assert.deepEqual(bodiesOf(visits), ['abc', 'x'.repeat(3_000_000)]);
      assert.equal(visits[0].visit.fetchedAt, Date.UTC(2020, 0, 2, 3, 4, 5));
    });
  }

  it('is named when it is cut short, or is none', async () => {
    await assert.rejects(
      collect(readWarc(fileWith('cut.warc', RECORDS.join('').slice(0, -99)))),
      /cut\.warc .* after 3 records: it ends in the middle/,
    );
    await assert.rejects(collect(readWarc(fileWith('odd.warc', '<html>'))), /odd\.warc cannot be read as WARC/);
  });
});
