import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { writer } from '../learn/sample-pages.js';
import { dowser } from '../support/command.js';
import { fileWith, folderWith } from '../support/scratch.js';

const MARKUP = 'life/<img src=x onerror=alert(1)>';
const write = writer(1);

const table = (rows) => fileWith('pages.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
const rowsOf = (label, subject, count, language) =>
  Array.from({ length: count }, () => ({ label, text: write.text(subject, language) }));
const EXAMPLES = table(
  ['en', 'zh'].flatMap((language) => [
    ...rowsOf('life/birds', 'birds', 10, language),
    ...rowsOf(MARKUP, 'diving', 10, language),
    ...rowsOf('other', 'other', 10, language),
  ]),
);

describe('the commands for models', () => {
  it('evaluate nested labels in two languages, with a report in which labels stay text', async () => {
    const report = join(folderWith(), 'report.html');
    const { lines } = await dowser(
      'evaluate',
      EXAMPLES,
      '--splits',
      '2',
      '--train-share',
      '0.5',
      '--json',
      '--report',
      report,
    );
    const [{ accuracy, trainedOn, classes, languages, baselines, confusion }] = lines;
    assert.equal(trainedOn, 30);
    assert.ok([{ accuracy }, ...baselines].every(({ accuracy }) => accuracy > 0.7));
    assert.deepEqual(
      baselines.map(({ name }) => name),
      ['topic words', 'cosine', 'linear SVM'],
    );
    assert.deepEqual(
      classes.map(({ label, pages }) => [label, pages]),
      [
        ['life', 40],
        [MARKUP, 20],
        ['life/birds', 20],
        ['other', 20],
      ],
    );
    assert.equal(
      confusion.flat().reduce((sum, pages) => sum + pages),
      60,
    );
    for (const language of ['en', 'zh'])
      assert.ok(languages.find((row) => row.language === language).recall['life/birds'] > 0.7);
    const $ = load(readFileSync(report, 'utf8'));
    assert.deepEqual([$('img, script').length, $('svg').length], [0, 3]);
    assert.ok($('th').text().includes(MARKUP));
  });

  it('compare the four selectors', async () => {
    const { lines } = await dowser('selectors', EXAMPLES, '--splits', '1', '--terms', '30,5000', '--json');
    const few = Object.fromEntries(
      lines.filter(({ terms }) => terms === 30).map(({ selector, accuracy }) => [selector, accuracy]),
    );
    assert.equal(lines.length, 8);
    assert.ok(few['chi-square'] > few['document-frequency']);
  });

  it('train from positive examples and a table of unlabelled pages', async () => {
    const out = join(folderWith(), 'model');
    const unlabelled = table(rowsOf(undefined, 'other', 40));
    const { stderr } = await dowser(
      'train',
      table(rowsOf('birds', 'birds', 10)),
      '--unlabelled',
      unlabelled,
      '--out',
      out,
    );
    assert.match(stderr, /from 10 examples and 40 unlabelled pages\. Labels: birds, other\. Languages: en\./);
  });

  it('refuse options that do not go together, and examples that cannot be tested', async () => {
    const out = join(folderWith(), 'model');
    const runs = await Promise.all([
      dowser('train', EXAMPLES, '--out', out, '--head', 'rbm'),
      dowser('train', EXAMPLES, '--out', out, '--terms', '10'),
      dowser('evaluate', EXAMPLES, '--train-share', '1'),
      dowser('evaluate', table(rowsOf('birds', 'birds', 3))),
    ]);
    assert.deepEqual(
      runs.map(({ status }) => status),
      [2, 2, 2, 1],
    );
    assert.match(
      runs.map(({ stderr }) => stderr).join(''),
      /--preset paper.*\n.*--select.*\n.*below 1.*\n.*only the label "birds"/,
    );
  });
});
