import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PAGES, serveMarket } from '../../demo/market/site.js';
import { extractSettingsOf } from '../../jobs/settings/extract-settings.js';
import { SELECTORS } from '../../learn/features/selection.js';
import { MemoryShelf } from '../../store/shelf.js';
import { dowser } from '../support/command.js';
import { fileWith, folderWith } from '../support/scratch.js';
import { reader } from './samples.js';

const EXAMPLES = fileURLToPath(new URL('../../demo/market/examples.tsv', import.meta.url));
const FIRST = {
  类型: '供应',
  产品: '红富士苹果',
  '产品 url': '/notice/1.html',
  价格: '3.2元/斤',
  数量: '50吨',
  产地: '山东烟台',
  日期: '2024-09-28',
};

const settingsOf = (options) => extractSettingsOf(options, new MemoryShelf());
const counts = (pages) => pages.map(({ length }) => length);

describe('the filter, on the demo market', () => {
  const pages = ['/', '/list/1.html', '/list/2.html', '/notice/3.html', '/notice/4.html'].map((path) => PAGES[path]);

  it('has regions, records and fields to drop', async () => {
    const records = await reader()(...pages);
    assert.deepEqual(counts(records), [6, 8, 8, 1, 1]);
    assert.equal(records[1][0].fields.操作, '收藏 举报');
  });

  for (const filterSelector of SELECTORS) {
    it(`drops them by ${filterSelector}, and the wrapper remembers the regions and fields`, async () => {
      const shelf = new MemoryShelf();
      const records = await reader(await settingsOf({ filter: EXAMPLES, filterSelector }), shelf)(...pages);
      assert.deepEqual(counts(records), [3, 7, 6, 1, 0]);
      const [unfiltered] = await reader({}, shelf)(PAGES['/']);
      for (const [first] of [records[0], unfiltered]) assert.deepEqual(Object.keys(first.fields), Object.keys(FIRST));
    });
  }

  it('learns from wanted examples alone', async () => {
    const filter = fileWith(
      'wanted.txt',
      readFileSync(EXAMPLES, 'utf8')
        .match(/(?<=^wanted\t).*/gm)
        .join('\r\n'),
    );
    const [records] = await reader(await settingsOf({ filter, allRegions: true }))(PAGES['/list/1.html']);
    assert.equal(records.filter(({ text }) => /^(供应|求购) /.test(text)).length, 7);
    assert.ok(!records.some(({ text }) => text === '首页'));
  });

  it('reads examples and words as people write them, or says what is wrong', async () => {
    const typed = readFileSync(EXAMPLES, 'utf8')
      .replace('label\ttext', 'My examples\n\nLabel\tText')
      .replace(/^wanted/gm, 'YES')
      .replace(/^unwanted/gm, '否');
    assert.deepEqual(
      await settingsOf({ filter: fileWith('e.csv', `\ufeff${typed.replaceAll('\t', ';')}`) }),
      await settingsOf({ filter: EXAMPLES }),
    );
    await assert.rejects(
      settingsOf({ filter: fileWith('e.csv', 'text,label\na,yes\nb,maybe') }),
      /line 3 has the label "maybe"/,
    );
    await assert.rejects(
      settingsOf({ filter: fileWith('e.csv', 'text,label\na,no') }),
      /no example of a wanted record/,
    );
    assert.deepEqual(
      await settingsOf({ words: ['供应、求购 价格', fileWith('w.txt', '# mine\r\nfor sale, wanted\r\n')] }),
      { words: ['供应', '求购', '价格', 'for sale', 'wanted'] },
    );
    assert.equal(await settingsOf({}), undefined);
  });
});

describe('dowser extract', () => {
  it('prints each input’s records in order, and keeps wrappers for the next run', async () => {
    const folder = folderWith({
      'a.html': PAGES['/list/1.html'],
      'b.txt': 'Only text.',
      'c.html': PAGES['/notice/1.html'],
    });
    const wrappers = join(folderWith(), 'kept');
    const { lines, status } = await dowser('extract', folder, '--wrappers', wrappers, '--filter', EXAMPLES);
    assert.equal(status, 0);
    assert.deepEqual(
      lines.map(({ path, records }) => [path.slice(folder.length + 1), records.length]),
      [
        ['a.html', 7],
        ['b.txt', 0],
        ['c.html', 1],
      ],
    );
    assert.deepEqual(lines[0].records[0].fields, FIRST);
    const [{ records }] = (
      await dowser('extract', fileWith('last.html', PAGES['/list/3.html']), '--wrappers', wrappers)
    ).lines;
    assert.deepEqual(
      records.map(({ fields }) => fields.产品),
      ['春茶毛尖'],
    );
  });

  it('adds each page’s entities on request', async () => {
    const types = {
      notice: { key: 'goods', attributes: { goods: 'text', origin: { type: 'text', labels: ['产地'] } } },
    };
    const inputs = folderWith({ '1.html': PAGES['/notice/1.html'], '2.html': PAGES['/notice/2.html'] });
    const { lines, stderr } = await dowser(
      'extract',
      inputs,
      '--entities',
      fileWith('types.json', JSON.stringify({ types })),
    );
    assert.equal(lines[0]?.records[0].fields.产地, '山东烟台', stderr);
    assert.ok(lines[0].entities[0].values.some(({ attribute, text }) => attribute === 'origin' && text === '山东烟台'));
  });

  it('takes selectors, and refuses one that is not CSS', async () => {
    const file = fileWith('index.html', PAGES['/']);
    const { lines } = await dowser('extract', file, '--records', 'tr:has(td)', '--field', 'goods=a[href^="/"]');
    assert.deepEqual(
      lines[0].records.map(({ fields }) => fields),
      ['红富士苹果', '新鲜大白菜', '紫皮大蒜'].map((goods) => ({ goods })),
    );
    const { status, stderr } = await dowser('extract', file, '--records', 'tr[');
    assert.deepEqual([status, /selector for records is not valid CSS/.test(stderr)], [2, true]);
  });
});

describe('a crawl with --extract', () => {
  it('stores the records of relevant pages, and a replay applies a correction', async () => {
    const [site, dir] = [await serveMarket(), join(folderWith(), 'crawl')];
    const model = fileWith(
      'lists.mjs',
      `export default { labels: ['lists', 'other'], classify: (pages) => pages.map(({ url }) => (url.includes('notice') ? { lists: 0, other: 1 } : { lists: 1, other: 0 })) };`,
    );
    const crawl = await dowser('crawl', site.url, '--dir', dir, '--model', model, '--delay', '0', '--extract').finally(
      site.close,
    );
    assert.equal(crawl.status, 0, crawl.stderr);
    const exported = async (path) =>
      (await dowser('export', '--dir', dir, '--all')).lines.filter(({ url }) => url.includes(path));
    const pages = await exported('.html');
    assert.ok(
      pages.length > 3 && pages.every(({ url, records = [] }) => url.includes('notice') === (records.length === 0)),
    );

    const correction = join(folderWith(), 'mine.json');
    const learned = (await dowser('wrappers', site.url, '--dir', dir)).stdout;
    writeFileSync(correction, `// In English\n${learned.replace('{价格}', '{price}')}`);
    const replay = await dowser('replay', dir, '--model', model, '--correct', correction, '--adopt');
    assert.equal(replay.status, 0, replay.stderr);
    const [
      {
        records: [{ fields }],
      },
    ] = await exported('/list/1.html');
    assert.deepEqual([fields.price, fields['产品 url']], ['3.2元/斤', `${site.url}notice/1.html`]);
  });
});
