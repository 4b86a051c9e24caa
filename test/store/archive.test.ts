import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readArchives } from '../../store/archive/index.js';
import { collect, fileWith } from '../support/scratch.js';
import { warcRecord, warcResponse } from '../support/warc.js';

async function read(...files) {
  const warnings = [];
  const paths = files.map((bytes) => fileWith('a.warc', bytes));
  const visits = await collect(readArchives(paths, (message) => warnings.push(message)));
  return { visits, bodies: visits.map(({ body }) => String(body)), warnings };
}

const eachGzipped = (records) => records.map((text) => gzipSync(text));

describe("another tool's WARC", () => {
  const RECORDS = [
    warcRecord('request', 'http://a.test/', 'GET / HTTP/1.1\r\n\r\n'),
    warcRecord(
      'response',
      'http://a.test/',
      'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n',
    ),
    warcRecord('response', 'dns:a.test', 'nothing'),
    warcRecord('response', 'http://a.test/big', `HTTP/1.0 200 OK\n\n${'x'.repeat(3_000_000)}`),
  ];
  const WHOLE = RECORDS.join('');

  for (const [form, bytes] of Object.entries({
    plain: WHOLE,
    'compressed a record at a time': Buffer.concat(eachGzipped(RECORDS)),
    'compressed whole': gzipSync(WHOLE),
    'compressed in blocks that cut through records': Buffer.concat(
      eachGzipped([WHOLE.slice(0, 50), WHOLE.slice(50, 9999), WHOLE.slice(9999), '']),
    ),
  })) {
    it(`is read ${form}`, async () => {
      const { visits, bodies, warnings } = await read(bytes);
      assert.deepEqual([bodies, warnings], [['abc', 'x'.repeat(3_000_000)], []]);
      assert.equal(visits[0].visit.fetchedAt, Date.UTC(2020, 0, 2, 3, 4, 5));
    });
  }

  it('is named when it is none', () => assert.rejects(read('<html>'), /a\.warc cannot be read as WARC/));

  it('marks a body over the limit, and reads on', async () => {
    const records = [warcResponse('http://a.test/', 'x'.repeat(20e6)), warcResponse('http://a.test/b', 'next')];
    for (const bytes of [records.join(''), Buffer.concat(eachGzipped(records))]) {
      const { visits, warnings } = await read(bytes);
      assert.deepEqual([visits.map(({ truncated }) => truncated), warnings], [[true, false], []]);
    }
  });

  describe('when damaged', () => {
    const BODIES = ['a', 'b', 'c', 'd'].map((letter) => Array.from({ length: 300 }, (_, at) => letter + at).join(' '));
    const PAGES = BODIES.map((body, at) => warcResponse(`http://a.test/${at}`, body));

    it('loses only the gzip member that is cut or altered, and gives its offset', async () => {
      const property = fc.asyncProperty(
        fc.nat(3),
        fc.integer({ min: 20, max: 500 }),
        fc.boolean(),
        async (which, at, isCut) => {
          const members = eachGzipped(PAGES);
          if (isCut) members[which] = members[which].subarray(0, at);
          else members[which][at] ^= 0x55;
          const { bodies, warnings } = await read(Buffer.concat(members));
          assert.deepEqual(bodies, BODIES.toSpliced(which, 1));
          assert.deepEqual(
            warnings.map((text) => Number(/at byte (\d+)/.exec(text)[1])),
            [Buffer.concat(members.slice(0, which)).length],
          );
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 60 });
    });

    it('loses only the plain record whose length is wrong', async () => {
      for (const length of ['10', '2000', '99999999', 'many']) {
        const { bodies, warnings } = await read(
          PAGES.with(1, PAGES[1].replace(/length: \d+/, `length: ${length}`)).join(''),
        );
        assert.deepEqual(bodies, BODIES.toSpliced(1, 1), length);
        assert.match(warnings.join(), new RegExp(`^[^,]*at byte ${PAGES[0].length} is left out[^,]*$`));
      }
    });

    it('gives what precedes the cut in a file compressed whole', async () => {
      const { bodies, warnings } = await read(gzipSync(PAGES.join('')).subarray(0, -200));
      assert.deepEqual([bodies, warnings.length], [BODIES.slice(0, 3), 1]);
    });
  });

  describe('with revisit records', () => {
    const DIGEST = 'WARC-Payload-Digest: sha1:ONE\r\n';
    const original = warcResponse('http://a.test/', 'same', DIGEST);
    const revisit = warcRecord('revisit', 'http://b.test/', 'HTTP/1.1 200 OK\r\n\r\n', DIGEST);
    const filler = [1, 2, 3].map((at) =>
      warcResponse(`http://c.test/${at}`, randomBytes(7e6).toString('hex'), `WARC-Payload-Digest: ${at}\r\n`),
    );

    for (const [order, files] of Object.entries({
      after: [original + revisit],
      before: [revisit, original],
      'long after': [original, ...filler, revisit],
    })) {
      it(`gives one that comes ${order} its original that one's body`, async () => {
        const { visits, warnings } = await read(...files);
        assert.deepEqual(
          [String(visits.find(({ visit }) => visit.url === 'http://b.test/').body), warnings],
          ['same', []],
        );
      });
    }

    it('names one whose original is missing', async () =>
      assert.match((await read(revisit)).warnings.join(), /b\.test.* is left out/));
  });
});
