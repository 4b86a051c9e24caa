import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { readExamples } from '../../jobs/input/examples.js';
import { openEntities } from '../../jobs/entities/entity-file.js';
import { readInputs, readRows } from '../../jobs/input/inputs.js';
import { collect, fileWith, folderWith } from '../support/scratch.js';
import { html, redirect, serve } from '../support/site.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const summary = (examples) => examples.map(({ label, page }) => `${label}: ${page.text}`);

describe('examples', () => {
  for (const [form, content] of Object.entries({
    CSV: 'label,text\nbirds,"企鹅, ""x"""\nother,y\n',
    'TSV from a script': 'text\tclass\n企鹅, "x"\tbirds\ny\tother',
    'TSV from a spreadsheet': utf16('Text\tLabel\r\n"企鹅, ""x"""\tbirds\r\ny\tOTHER\r\n'),
    'semicolons under a title, with empty rows':
      'Label the text, please;\n;\n LABEL ;Text\nbirds;"企鹅, ""x"""\n;\n\nother;y',
    'a fence from a chat': 'Sure, here it is:\n\n```csv\nlabel,text\nbirds,"企鹅, ""x"""\nother,y\n```\nAnything else?',
    Markdown: '| **Label** | Text |\n|:--|---|\n| birds | 企鹅, "x" |\n| other | y |',
    "Excel's sep line, a comment and totals":
      'sep=;\nlabel;text;n\n# checked\nbirds;"企鹅, ""x""";1\nother;y;2\nTotal;;3',
    'Chinese headings and commas': '正文，类别\n企鹅, "x"，“birds”\ny，other。',
    'lines that a spreadsheet took for cells': '"label;text"\n"birds;企鹅, ""x"""\n"other;y"',
    'two files joined': '\ufefflabel,text\nbirds,"企鹅, ""x"""\n\ufeffLabel,Text\nother,y',
    'an indented list in JSON': JSON.stringify(
      {
        data: [
          { label: 'birds', text: '企鹅, "x"' },
          { label: 'other', text: 'y' },
        ],
      },
      null,
      2,
    ),
    'JSON Lines from pandas': '{"category":"birds","content":"企鹅, \\"x\\"","n":NaN}\n{"label":"other","text":"y",}',
    'JSON Lines': '{"label":"birds","text":"企鹅, \\"x\\""}\n\n{"Class":"other","text":"y"}',
  })) {
    it(`are read from ${form}`, async () =>
      assert.deepEqual(summary(await readExamples(fileWith('t.csv', content))), ['birds: 企鹅, "x"', 'other: y']));
  }

  it('come back from any table that a program writes', async () => {
    const part = fc.constantFrom('a', ',', ';', '"', '“', '”', '|', '#', '```', ' b', 'Total', '企', '，');
    const texts = fc.array(
      fc.array(part).map((parts) => `x${parts.join('')}`),
      { minLength: 1, maxLength: 4 },
    );
    const property = fc.asyncProperty(texts, fc.constantFrom(',', ';', '\t'), async (written, delimiter) => {
      const table = stringify([['text', 'label'], ...written.map((text) => [text, 'a'])], { delimiter });
      assert.deepEqual(
        (await readRows(fileWith('t.csv', table))).map(({ cells }) => cells.text),
        written,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('keep a fence within a cell, and the word Total beside a label', async () => {
    const rows = await readRows(fileWith('t.csv', 'label,text\n0,"a\n```\nb\n```\n"\n1,Total'));
    assert.deepEqual(
      rows.map(({ cells }) => cells.text),
      ['a\n```\nb\n```', 'Total'],
    );
  });

  it('have one label however it is typed, and are warned of one that looks misspelt', async () => {
    const warnings = [];
    const table = 'label text\nbirds a\nＢirds b\nbirds. c\nbrids d\n1 e\n1.0 f\nfish g';
    const examples = await readExamples(fileWith('t.txt', table), (warning) => warnings.push(warning));
    assert.deepEqual(
      examples.map(({ label }) => label),
      ['birds', 'birds', 'birds', 'brids', '1', '1', 'fish'],
    );
    assert.match(warnings.join(), /^\S+, line 5: "brids" is taken for a label of its own\. Did you mean "birds"\?$/);
  });

  it('find files by paths from Windows and macOS', async () => {
    const folder = folderWith({ 'Pages/Cafe\u0301.HTML': '<p>a', 'Pages/b c.txt': 'b' });
    const paths = ['.\\pages\\café.html', `\u202a${folder}/Pages/b c.txt`, `file://${folder}/Pages/b%20c.txt`];
    writeFileSync(join(folder, 't.tsv'), `File name\tlabel\n${paths.map((path) => `${path}\tx\n`).join('')}`);
    assert.deepEqual(summary(await readExamples(join(folder, 't.tsv'))), ['x: a', 'x: b', 'x: b']);
  });

  it('keep a quote that opens a cell of a TSV file and does not close it', async () => {
    assert.deepEqual(summary(await readExamples(fileWith('t.tsv', 'label\ttext\na\t"x\nb\t"y" z'))), [
      'a: "x',
      'b: "y" z',
    ]);
  });

  it("take paths relative to the table, and leave out a page's saved HTTP headers", async () => {
    const folder = folderWith({
      't.csv': 'path,label,url\npages\\a.html,x,http://a.test/b/',
      'pages/a.html': 'HTTP/1.0 200 OK\nServer: old\n\n<a href=c>link</a>',
    });
    const [{ page }] = await readExamples(join(folder, 't.csv'));
    assert.deepEqual([page.text, page.links[0].url], ['link', 'http://a.test/b/c']);
  });

  it('are read from nested folders, naming what is left out', async () => {
    const warnings = [];
    const folder = folderWith({
      'medicine/diving/10.txt': 'b',
      'medicine/diving/9.txt': 'a',
      'other/c.html': '<p>c',
      'other/.DS_Store': 'x',
      'other/d.pdf': '%PDF-1.4',
      'notes.txt': 'x',
    });
    assert.deepEqual(summary(await readExamples(folder, (warning) => warnings.push(warning))), [
      'medicine/diving: a',
      'medicine/diving: b',
      'other: c',
    ]);
    assert.match(warnings.join('\n'), /notes\.txt is left out.*\n.*d\.pdf is left out: damaged/);
  });

  it('are fetched when they are only addresses', async () => {
    const site = await serve({ '/old': redirect('/new'), '/new': html('', 'moved', ['/never']) });
    assert.deepEqual(summary(await readExamples(fileWith('t.csv', `url,text,label\n,given,a\n${site.url}/old,,b`))), [
      'a: given',
      'b: moved\nmore',
    ]);
    assert.deepEqual(site.paths(), ['/old', '/new']);
  });

  it('name the line that is wrong', async () => {
    const read = (content) => readExamples(fileWith('t.csv', content));
    await assert.rejects(read('label,text\na,b\n,c'), /line 3 has no label/);
    await assert.rejects(read('label,text\na,b, and c'), /line 2 has more cells than the header/);
    await assert.rejects(read('label,path\na,gone.html'), /line 2: .*gone\.html does not exist/);
    await assert.rejects(read('a,b\nc,d'), /has no header row/);
    await assert.rejects(read('{"label":"a","text":"b"}\n{'), /line 2 is not a JSON object/);
    await assert.rejects(read('label,text\n#N/A,b'), /line 2 has no label, but "#N\/A"/);
    await assert.rejects(read('label,text,label\na,b,c'), /line 2 has two values for label/);
    await assert.rejects(read('label,path\na,C:\\pages\\a.html'), /line 2: .* is on a drive of Windows/);
    await assert.rejects(read(Buffer.from('label,text\na,b', 'utf16le')), /UTF-16 with no byte-order mark/);
    await assert.rejects(read('{\\rtf1 label,text}'), /is rich text/);
    await assert.rejects(read(Buffer.from('d0cf11e0a1b11ae1', 'hex')), /old or encrypted document of Excel/);
    await assert.rejects(read('PK\x03\x04 cut short'), /cannot be read as a workbook/);
  });
});

describe('a table', () => {
  it('is known for one when Excel saves it as Unicode text', async () => {
    const inputs = await collect(readInputs([fileWith('t.txt', utf16('Text\tNote\r\na\t\r\nb\t\r\n'))]));
    assert.deepEqual(
      inputs.map(({ fetched }) => fetched.body.toString()),
      ['\ufeffa', '\ufeffb'],
    );
  });

  const attributes = { title: 'text', isbn: 'isbn', date: 'date', height: { type: 'number', unit: 'cm' } };
  for (const [form, known] of Object.entries({
    'a workbook with a sheet of notes': 'test/input/books.xlsx',
    CSV: fileWith(
      'k.csv',
      'title,isbn,date,height\nEmma,="9780306406157",2024-02-13,25.4\n红楼梦,,,21\nTotal,,,=SUM(D2:D3)',
    ),
  })) {
    it(`of known entities is read from ${form}, without its totals`, async () => {
      const { model } = await openEntities({ types: { book: { attributes, known } } });
      assert.deepEqual(
        model[0].type.known.map((entity) =>
          Object.values(entity).flatMap((readings) => readings.map(({ normal }) => normal)),
        ),
        [
          ['emma', '9780306406157', '2024-02-13', '25.4'],
          ['红楼梦', '21'],
        ],
      );
    });
  }
});
