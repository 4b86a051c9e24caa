import assert from 'node:assert/strict';
import { join } from 'node:path';
import fc from 'fast-check';
import { seededRandom } from '../../learn/random.js';
import { Sqlite } from '../../store/sqlite.js';
import { BandIndex } from '../../store/sqlite-index/bands.js';
import { INDEX_FORMAT } from '../../store/sqlite-index/format.js';
import { folderWith } from '../support/scratch.js';

/** Writes pages in commits of these sizes. Each page has bands of its own, and one that it shares with a neighbour. */
function check(commits, bandsEach, firstKey) {
  const db = new Sqlite(join(folderWith(), 'index.db'), INDEX_FORMAT);
  const index = new BandIndex(db);
  const bandOf = (seed) =>
    Math.floor(seededRandom(seed)() * 2 ** 32)
      .toString(32)
      .padStart(7, '0') + 'a';
  const bandsOf = (at) => [
    bandOf(-1 - (at >> 1)),
    ...Array.from({ length: bandsEach }, (_, band) => bandOf(at * bandsEach + band)),
  ];
  const list = db.prepare("INSERT INTO terms (rowid, text) VALUES (?, 'a')");
  let pages = 0;
  db.exec('BEGIN');
  for (const size of commits) {
    for (const end = pages + size; pages < end; pages++) {
      list.run(firstKey + pages);
      index.add(firstKey + pages, bandsOf(pages).join(' '));
    }
    index.flush();
  }
  const holders = (at, from = 0) =>
    index
      .holders(bandsOf(at).slice(from))
      .map((key) => key - firstKey)
      .sort((a, b) => a - b);
  const mayShare = index.sharers();
  for (let at = 0; at + 1 < pages; at += 2 * Math.ceil(pages / 40)) {
    assert.deepEqual(holders(at), [at, at + 1]);
    assert.deepEqual([mayShare(bandsOf(at).join(' ')), mayShare(bandsOf(at).slice(1).join(' '))], [true, false]);
  }
  db.prepare('DELETE FROM terms WHERE rowid = ?').run(firstKey);
  index.merge();
  assert.deepEqual([holders(0, 1), holders(pages - 1, 1)], [[], [pages - 1]]);
  assert.deepEqual(db.prepare('SELECT total(length(entries)) / 8 FROM band_chunks').get(), [
    (pages - 1) * (bandsEach + 1),
  ]);
  db.close();
}

describe('the index of bands', () => {
  it('finds every holder, however the commits fell', () => {
    const commits = fc.array(fc.oneof(fc.integer({ min: 2, max: 5 }), fc.integer({ min: 2, max: 200 })), {
      minLength: 1,
      maxLength: 20,
    });
    fc.assert(
      fc.property(commits, fc.constantFrom(1, 2 ** 30), (sizes, key) => check(sizes, 5, key)),
      { seed: 1, numRuns: 15 },
    );
  });

  it('merges runs that are too large to hold at once', () => check([700, 2, 1500, 1500, 2], 200, 1));
});
