// These need Linux, Python's warcio (`PYTHON` names the interpreter), and `unshare`, to mount a small disk.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { seededRandom } from '../../learn/random.js';
import { dowser, launch, MAIN, start, until } from '../support/command.js';
import { folderWith } from '../support/scratch.js';
import { serveWeb } from '../support/site.js';

const WARCIO = `
import glob, hashlib, sys
from warcio.archiveiterator import ArchiveIterator
for path in sorted(glob.glob(sys.argv[1] + '/capture/*.warc.gz')):
    for record in ArchiveIterator(open(path, 'rb')):
        if record.rec_type == 'response' and record.http_headers.get_statuscode() == '200':
            print(record.rec_headers['WARC-Target-URI'], hashlib.sha256(record.content_stream().read()).hexdigest())`;

const filler = (page) =>
  createHash('shake128', { outputLength: 1000 * (page % 24) })
    .update(String(page))
    .digest('hex')
    .replace(/.{200}/g, '$& ');
const crawlOf = (site, dir) => [
  'crawl',
  `${site.url}/0`,
  '--dir',
  dir,
  '--about',
  'penguin ice',
  '--min-relevance',
  '0',
  '--delay',
  '0',
];
const pagesIn = async (dir) =>
  (await dowser('export', '--dir', dir, '--all')).lines
    .map(({ url, contentHash, relevance }) => `${url} ${contentHash} ${relevance}`)
    .sort();

/** Checks a folder against an undisturbed crawl of the same site. */
async function assertWhole(site, dir, size) {
  const undisturbed = folderWith();
  await dowser(...crawlOf(site, undisturbed));
  const pages = await pagesIn(dir);
  assert.equal(pages.length, size);
  assert.deepEqual(pages, await pagesIn(undisturbed));
  assert.equal((await dowser('search', 'page', '--dir', dir, '--json', '--limit', '9999')).lines.length, size);
  const captured = String(execFileSync(process.env.PYTHON ?? 'python3', ['-c', WARCIO, dir]))
    .trim()
    .split('\n');
  assert.deepEqual(
    [...new Set(captured)].sort(),
    pages.map((page) => page.replace(/ \S+$/, '')),
  );
}

describe('a crawl that is disturbed', () => {
  it('ends with the same pages after 20 kills at random moments', async () => {
    const [site, dir, random] = [await serveWeb(3000, filler, 40), folderWith(), seededRandom(1)];
    for (let kill = 0; kill < 20; kill++) {
      const { child, done } = start(...crawlOf(site, dir));
      const asked = site.log.length;
      // Some kills come while it starts or recovers, and the others while it fetches.
      if (kill % 4 > 0) await until(() => site.log.length > asked || child.exitCode !== null);
      await setTimeout(random() * 1300);
      child.kill('SIGKILL');
      assert.equal((await done).status, null, 'the crawl was still running');
    }
    assert.equal((await dowser('status', '--dir', dir, '--json')).lines[0].state, 'interrupted');
    assert.equal((await dowser(...crawlOf(site, dir))).status, 0);
    await assertWhole(site, dir, 3000);
  });

  for (const [disk, taken, message] of [
    ['fills up', '0', /disk.* is (nearly )?full\. Nothing is lost/],
    ['is nearly full', '7900000', /Stopped: the disk is nearly full/],
  ]) {
    it(`says so when its disk ${disk}, and loses nothing`, async () => {
      const [site, small, large] = [await serveWeb(600, filler), folderWith(), folderWith()];
      const script = `mount -t tmpfs -o size=8m none ${small} && head -c ${taken} /dev/zero >${small}/taken && "$@"; status=$?; cp -a ${small}/. ${large}; exit $status`;
      const { status, stderr } = await launch('unshare', [
        '-rm',
        'sh',
        '-c',
        script,
        'sh',
        process.execPath,
        MAIN,
        ...crawlOf(site, small),
      ]).done;
      assert.match(stderr, message);
      assert.equal(status, 1);
      assert.equal((await dowser(...crawlOf(site, large))).status, 0);
      await assertWhole(site, large, 600);
    });
  }
});
