import assert from 'node:assert/strict';
import { readCookieFile } from '../../jobs/input/cookie-file.js';
import { readExamples, readPages } from '../../jobs/input/examples.js';
import { collect, fileWith, folderWith } from '../support/scratch.js';

const PAGE = '<!DOCTYPE html><meta charset="gbk"><title>企鹅</title><p>a = b';
const IN_GBK = PAGE.replace('企鹅', '\xc6\xf3\xb6\xec');
const bytes = (text) => Buffer.from(text, 'latin1');

const mhtml = (encoding, body) =>
  [
    ...['From: <Saved by Blink>', 'MIME-Version: 1.0', 'Content-Type: multipart/related;', '\ttype="text/html";'],
    ...['\tboundary="--B--"', '', '', '----B--', 'Content-Type: text/html', `Content-Transfer-Encoding: ${encoding}`],
    ...[
      'Content-Location: http://a.test/birds/',
      '',
      body,
      '----B--',
      'Content-Type: text/css',
      '',
      'p {}',
      '----B----',
    ],
  ].join('\r\n');
const QUOTED = mhtml('quoted-printable', PAGE.replaceAll('=', '=3D').replace('企鹅', '=C6=F3=B6=\r\n=EC'));

describe('a saved page', () => {
  for (const [form, [name, content]] of Object.entries({
    'GBK under a name in capitals': ['A.HTM', bytes(IN_GBK)],
    'UTF-16 that keeps its old meta': ['a.html', Buffer.from(`\ufeff${PAGE}`, 'utf16le')],
    'UTF-8 with a mark, and no extension': ['a', `\ufeff${PAGE}`],
    MHTML: ['a.mhtml', QUOTED],
    'MHTML in Base64, wrongly named': ['a.html', mhtml('base64', bytes(IN_GBK).toString('base64'))],
    'curl -iL --compressed': [
      'a.html',
      bytes(
        `HTTP/1.1 100 Continue\r\n\r\nHTTP/2 301\r\nlocation: /b\r\n\r\nHTTP/2 200\r\ncontent-encoding: br\r\n\r\n${IN_GBK}`,
      ),
    ],
  })) {
    it(`is read from ${form}`, async () => {
      const [{ title, text }] = await collect(readPages([fileWith(name, content)]));
      assert.deepEqual([title, text], ['企鹅', 'a = b']);
    });
  }

  it('has the address that MHTML gives it', async () =>
    assert.equal((await collect(readPages([fileWith('a.mht', QUOTED)])))[0].url, 'http://a.test/birds/'));

  it('comes without its parts, and without what systems leave beside it', async () => {
    const litter = ['.DS_Store', 'Thumbs.db', '~$notes.docx', 'a.html~', 'a.html:Zone.Identifier', '._a.html'];
    const warnings = [];
    const folder = folderWith({
      ...Object.fromEntries(litter.map((name) => [`birds/${name}`, 'x'])),
      'birds/a.html': '<p>a',
      'birds/a_files/frame.html': '<p>advertisement',
      'birds/企鹅.HTM': '<p>b',
      'birds/企鹅.files/x.js.下载': 'var x',
      'birds/site.css': 'p {}',
      'old_files/c.txt': 'c',
    });
    const examples = await readExamples(folder, (warning) => warnings.push(warning));
    assert.deepEqual(
      examples.map(({ label, page }) => `${label}: ${page.text}`),
      ['birds: a', 'birds: b', 'old_files: c'],
    );
    assert.match(warnings.join(), /^\S+site\.css is left out: unsupported-type \(text\/css\)\.$/);
  });
});

describe('a file of cookies', () => {
  const read = (content) => readCookieFile(fileWith('cookies.txt', content));

  it('may be JSON that was edited, and hold any text', async () =>
    assert.deepEqual(await read('// mine\n[{"domain": "a.test", "name": "n", "value": "企"},]'), [
      { url: 'https://a.test/', line: 'n=\xe4\xbc\x81; Path=/' },
    ]));

  it('is refused if a spreadsheet spoilt it, or all its cookies have expired', async () => {
    await assert.rejects(read('a.test\tFALSE\t/\tFALSE\t4,102,444,800\tn\tv'), /line 1, is not a cookie/);
    await assert.rejects(read('a.test\tFALSE\t/\tFALSE\t1000\tn\tv'), /Every cookie in .* has expired/);
  });
});
