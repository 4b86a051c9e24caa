import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readArchives } from '../../store/archive/index.js';
import { Capture } from '../../store/capture.js';
import { readCapture, segmentPath, segmentsOf } from '../../store/capture-reader.js';
import { collect, folderWith } from '../support/scratch.js';
import { responseTo, visitOf } from '../support/visits.js';

const visitsIn = (folder, from, warn = assert.fail) =>
  [...readCapture(folder, from, Infinity, warn)].flatMap(({ fetched }) => fetched ?? []);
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

  it('gives back large batches that were appended side by side, whether they shrink or not', async () => {
    const noise = (outputLength) => createHash('shake128', { outputLength }).update(String(outputLength)).digest();
    const batches = [[0, 1, 900, 1100], [70_000, 5], [3_000_000], Array(300).fill(1500), [40_000]].map((sizes) =>
      sizes.flatMap((size) => [noise(size), Buffer.alloc(size, 'words ')]),
    );
    const folder = folderWith();
    const capture = new Capture(folder);
    const visitsOf = (bodies, batch) => bodies.map((body, at) => responseTo(`http://a.test/${batch}/${at}`, body));
    const ends = await Promise.all(batches.map((bodies, batch) => capture.append(visitsOf(bodies, batch))));
    assert.equal(Math.max(...ends), capture.end);
    capture.close();
    const byUrl = (visits) => new Map(visits.map(({ visit, body }) => [visit.url, Buffer.from(body)]));
    assert.deepEqual(byUrl(visitsIn(folder)), byUrl(batches.flatMap(visitsOf)));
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
      assert.deepEqual(bodiesOf(await collect(readArchives([segmentPath(folder, 0)], assert.fail))), [...kept, 'next']);
      assert.ok(kept.length === 1 || length >= ends[1] - 3, 'only a record whose last bytes are zeros anyway is whole');
    }
  });

  it('reports damage to what was synced, and cuts nothing off', async () => {
    const { folder, ends } = await captureOf(['first', 'second', 'third']);
    const bytes = readFileSync(segmentPath(folder, 0));
    bytes[ends[0] + 60] ^= 0xff;
    writeFileSync(segmentPath(folder, 0), bytes);
    new Capture(folder).close();
    const warnings = [];
    assert.deepEqual(bodiesOf(visitsIn(folder, 0, (message) => warnings.push(message))), ['first', 'third']);
    assert.match(warnings.join(), new RegExp(`record at byte ${ends[0]} is left out`));
  });

  it('erases records of any size in place, so that every other keeps its position', async () => {
    const bodies = fc.sample(fc.uint8Array({ maxLength: 3000, size: 'max' }), { seed: 1, numRuns: 20 });
    const { folder } = await captureOf(['', 'x'.repeat(2000), ...bodies], { segmentBytes: 10_000 });
    const isKept = ({ url }) => /[37]$/.test(url);
    const kept = visitsIn(folder).filter(({ visit }) => isKept(visit));
    const capture = new Capture(folder);
    assert.equal(await capture.erase((visit) => !isKept(visit)), 18);
    capture.close();
    assert.deepEqual(visitsIn(folder), kept);
    const files = segmentsOf(folder).map(({ path }) => String(gunzipSync(readFileSync(path))));
    assert.equal(files.join().match(/a\.test/g).length, 4);
  });

  it('finishes an erasure that a crash cut short', async () => {
    const { folder, ends } = await captureOf(['first', 'second', 'third']);
    writeFileSync(`${folder}/.erasing`, JSON.stringify([[ends[0], ends[1]]]));
    writeFileSync(segmentPath(folder, 0), readFileSync(segmentPath(folder, 0)).fill(0, ends[0], ends[0] + 50));
    new Capture(folder).close();
    assert.deepEqual(bodiesOf(visitsIn(folder)), ['first', 'third']);
  });

  it('starts a new file when one is full', async () => {
    const { folder } = await captureOf(['a', 'b', 'c'], { segmentBytes: 400 });
    assert.equal(readdirSync(folder).filter((name) => name.endsWith('.warc.gz')).length, 3);
  });
});
