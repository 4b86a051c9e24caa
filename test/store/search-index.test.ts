import assert from 'node:assert/strict';
import { join } from 'node:path';
import fc from 'fast-check';
import { firstValueFrom, of } from 'rxjs';
import { readResponse } from '../../page/response.js';
import { summarize } from '../../stages/summarize.js';
import { SqliteIndexReader } from '../../store/sqlite-index-reader.js';
import { SqliteIndexWriter } from '../../store/sqlite-index-writer.js';
import { collect, folderWith } from '../support/scratch.js';
import { html } from '../support/site.js';
import { responseTo, visitOf } from '../support/visits.js';

async function documentOf(name, title, text, { verdict = 'relevant', ...visit } = {}) {
  const judgement = { label: 'birds', probabilities: { birds: 0.75 }, relevance: 0.75, verdict };
  const cleaned = readResponse(responseTo(`http://a.test/${name}`, html(title, text), visit));
  return (await firstValueFrom(of([{ ...cleaned, judgement }]).pipe(summarize())))[0];
}

async function indexOf(...items) {
  const path = join(folderWith(), 'index.db');
  const writer = new SqliteIndexWriter(path);
  writer.write(await Promise.all(items));
  writer.commit(7);
  const reader = new SqliteIndexReader(path);
  const find = async (query) => (await reader.search(query, 10)).map(({ url }) => url.slice('http://a.test/'.length));
  return { writer, reader, find };
}

describe('the SQLite index', () => {
  let find;
  before(async () => {
    ({ find } = await indexOf(
      documentOf('mention', 'Antarctica', 'Seals, whales and one penguin live on the ice of the south.'),
      documentOf('about', 'Penguins', 'The penguin dives. A bird of the sea, the penguin cannot fly.'),
      documentOf('band', 'To Be', 'A song. Sea bird.'),
      documentOf('traditional', '認識', '急性減壓病需要治療。'),
      documentOf('apart', '其他', '减少压力，预防疾病。治疗失眠。'),
      documentOf('off', 'Penguin books', 'penguin', { verdict: 'off-topic' }),
    ));
  });

  it('ranks by BM25, the title first, over relevant pages alone', async () =>
    assert.deepEqual(await find('PENGUINS'), ['about', 'mention']));
  it('wants every word', async () => assert.deepEqual(await find('the penguin diving'), ['about']));
  it('takes any word if no page has all', async () => assert.deepEqual(await find('whales unicorns'), ['mention']));
  it('finds phrases', async () =>
    assert.deepEqual([await find('"bird of the sea"'), await find('"to be"')], [['about'], ['band']]));

  it('finds Chinese in either script, inside longer words and without spaces', async () => {
    for (const query of ['减压病', '減壓病', '减压', '减压病的治疗'])
      assert.deepEqual(await find(query), ['traditional'], query);
  });

  it('takes any query as text', async () => {
    assert.deepEqual(await find('whales" OR title:(* NEAR ^-'), ['mention']);
    const query = fc.string({ unit: fc.constantFrom(...'"*():^-+ a减的\0\'\\', 'AND', 'NOT', 'the', 'text:') });
    await fc.assert(
      fc.asyncProperty(query, async (text) => assert.ok(Array.isArray(await find(text)))),
      { seed: 1, numRuns: 300 },
    );
  });

  it('keeps the latest visit once, in whatever order and however often they come', async () => {
    const [old, fresh] = [
      documentOf('a', 'Old', 'walrus', { fetchedAt: 1 }),
      documentOf('a', 'New', 'penguin', { fetchedAt: 2 }),
    ];
    const failure = (fetchedAt) => ({
      visit: visitOf('http://a.test/a', { fetchedAt }),
      reason: 'http-error',
      detail: 'HTTP 503',
    });
    for (const visits of [
      [failure(0), old, fresh, fresh],
      [fresh, old, failure(3)],
      [failure(3), old, fresh],
    ]) {
      const { reader, find } = await indexOf(...visits);
      assert.deepEqual(
        (await collect(reader.pages('all'))).map(({ title }) => title),
        ['New'],
      );
      assert.deepEqual([await find('walrus'), await find('penguin')], [[], ['a']]);
    }
  });

  it('stores keywords, paragraphs and images', async () => {
    const { reader } = await indexOf(documentOf('a', 'T', 'Penguin, penguin.<p>Fish <img src=i.png alt=Ice>'));
    const [{ keywords, text, images, fetchedAt }] = await collect(reader.pages('relevant'));
    assert.deepEqual(
      [keywords, text, images],
      [['penguin', 'fish'], 'Penguin, penguin.\nFish', [{ url: 'http://a.test/i.png', alt: 'Ice' }]],
    );
    assert.equal(fetchedAt, '2023-11-14T22:13:20.000Z');
  });

  it('shows rows and their cursor only together, once committed', async () => {
    const { writer, reader, find } = await indexOf();
    writer.write([await documentOf('a', 'Penguin', '')]);
    assert.deepEqual([await find('penguin'), await reader.cursor()], [[], 7]);
    writer.commit(9);
    assert.deepEqual([await find('penguin'), await reader.cursor()], [['a'], 9]);
  });
});
