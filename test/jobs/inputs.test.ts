import assert from 'node:assert/strict';
import { join } from 'node:path';
import { readExamples } from '../../jobs/examples.js';
import { readSeeds } from '../../jobs/seeds.js';
import { fileWith, folderWith } from '../support/scratch.js';
import { html, redirect, serve } from '../support/site.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const summary = (examples) => examples.map(({ label, page }) => `${label}: ${page.text}`);

describe('seeds', () => {
  for (const [form, content] of Object.entries({
    'a plain list': 'http://a.test/x,y\nhttps://b.test/\n',
    'UTF-16 with CRLF': utf16('http://a.test/x,y\r\nhttps://b.test/'),
    'a title, comments, blanks and no scheme': 'My seeds\n\n# birds\n  HTTP://A.test/x,y  # first\n,,\nb.test',
    'a table with a url column': 'Seeds for 2024\nName;URL\nA;http://a.test/x,y\n;\nB;https://b.test',
    'quoted cells beside others': '"http://a.test/x,y","first"\nhttps://b.test/\tsecond',
    'JSON Lines': '{"url":"http://a.test/x,y"}\n{"URL":"https://b.test/"}',
  })) {
    it(`are read from ${form}`, async () =>
      assert.deepEqual(await readSeeds([fileWith('seeds.txt', content)]), ['http://a.test/x,y', 'https://b.test/']));
  }

  it('name what is wrong', async () => {
    await assert.rejects(
      readSeeds([fileWith('s.txt', 'http://a.test/\nftp://b.test/')]),
      /s\.txt, line 2: "ftp:\/\/b\.test\/" is not an http/,
    );
    await assert.rejects(readSeeds([fileWith('s.txt', '# none\n')]), /s\.txt holds no addresses/);
    await assert.rejects(readSeeds(['missing.txt']), /"missing\.txt" is neither a file nor an address/);
    await assert.rejects(
      readSeeds(['http://me:secret@a.test/']),
      ({ message }) => /password/.test(message) && !message.includes('secret'),
    );
  });
});

describe('examples', () => {
  for (const [form, content] of Object.entries({
    CSV: 'label,text\nbirds,"企鹅, ""x"""\nother,y\n',
    'TSV from a script': 'text\tclass\n企鹅, "x"\tbirds\ny\tother',
    'TSV from a spreadsheet': utf16('Text\tLabel\r\n"企鹅, ""x"""\tbirds\r\ny\tOTHER\r\n'),
    'semicolons under a title, with empty rows':
      'Label the text, please;\n;\n LABEL ;Text\nbirds;"企鹅, ""x"""\n;\n\nother;y',
    'JSON Lines': '{"label":"birds","text":"企鹅, \\"x\\""}\n\n{"Class":"other","text":"y"}',
  })) {
    it(`are read from ${form}`, async () =>
      assert.deepEqual(summary(await readExamples(fileWith('t.csv', content))), ['birds: 企鹅, "x"', 'other: y']));
  }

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
  });
});
