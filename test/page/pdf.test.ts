import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { readResponse } from '../../page/response.js';
import { chineseFont, linesOf, pdfOf } from '../support/pdf.js';
import { responseTo } from '../support/visits.js';

const read = (body, type = 'application/pdf') =>
  readResponse(responseTo('http://a.test/paper', body, { headers: type && `Content-Type: ${type}\r\n` }));

describe('reading a PDF', () => {
  it('joins lines into paragraphs, and gives the title, author and links', async () => {
    const sheet = linesOf('The emperor penguin breeds during the Antarc-', 'tic winter.', '', 'It cannot fly at all.');
    const { page } = await read(
      pdfOf([sheet, linesOf('The second sheet.')], {
        info: '/Title(Penguins)/Author(A. Writer)/CreationDate(D:20200131120000Z)',
        annotations: '<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(http://b.test/more#top)>>>>',
      }),
    );
    assert.equal(
      page.text,
      'The emperor penguin breeds during the Antarctic winter.\nIt cannot fly at all.\nThe second sheet.',
    );
    assert.deepEqual(
      [page.title, page.author, page.date, page.language],
      ['Penguins', 'A. Writer', '2020-01-31', 'en'],
    );
    assert.deepEqual(
      page.links.map(({ url }) => url),
      ['http://b.test/more'],
    );
  });

  it('reads the text and links of the first 500 sheets', async function () {
    this.timeout(30_000);
    const annotations = '<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(http://b.test/)>>>>';
    const sheets = [linesOf(...Array(50).fill('Penguins swim. '.repeat(5))), ...Array(499).fill(''), linesOf('Beyond')];
    const { page } = await read(pdfOf(sheets, { annotations }));
    assert.doesNotMatch(page.text, /Beyond/);
    assert.deepEqual(
      page.links.map(({ url }) => url),
      ['http://b.test/'],
    );
  });

  it("takes the first paragraph for a title that is only a file's name", async () => {
    const { page } = await read(
      pdfOf([linesOf('On penguins', '', 'They swim.')], { info: '/Title(Microsoft Word - a.doc)' }),
    );
    assert.equal(page.title, 'On penguins');
  });

  for (const type of ['', 'application/octet-stream', 'application/x-pdf', 'text/html'])
    it(`knows one that is sent as "${type}"`, async () =>
      assert.equal((await read(pdfOf([linesOf('Penguins swim.')]), type)).page.text, 'Penguins swim.'));

  for (const [cmap, ordering, lines, text] of [
    ['GBK-EUC-H', 'GB1', ['c7b1cbaed4b1', 'bcf5d1b9b2a1'], '潜水员减压病'],
    ['UniGB-UCS2-H', 'GB1', ['6f5c6c345458', '51cf538b75c5'], '潜水员减压病'],
    ['ETen-B5-H', 'CNS1', ['bce7a4f4adfb', 'b4eec0a3af66'], '潛水員減壓病'],
    ['UniCNS-UTF16-H', 'CNS1', ['6f5b6c3454e1', '6e1b58d375c5'], '潛水員減壓病'],
  ]) {
    it(`reads Chinese in ${cmap}, with no space at a line's end`, async () => {
      const sheet = `BT /F2 12 Tf 14 TL 50 750 Td <${lines[0]}> Tj T* <${lines[1]}> Tj ET`;
      assert.equal((await read(pdfOf([sheet], { font: chineseFont(cmap, ordering) }))).page.text, text);
    });
  }

  it('finds no text in a scan, though it has page numbers', async () => {
    const picture = 'q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q';
    assert.equal(
      (await read(pdfOf([1, 2].map((number) => `${picture} ${linesOf(`- ${number} -`)}`)))).reason,
      'no-text',
    );
  });

  it('tells a stamp on every sheet from a text that repeats itself', async () => {
    const sheets = (...lines) => read(pdfOf(Array(10).fill(linesOf(...lines))));
    assert.equal((await sheets('Scanned by the library')).reason, 'no-text');
    assert.equal((await sheets(...Array(12).fill(['Penguins swim.', '']).flat())).page.title, 'Penguins swim.');
  });

  it('says that one needs a password', async () => {
    const trailer = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>`;
    assert.equal((await read(pdfOf([linesOf('Secret')], { trailer }))).detail, 'a PDF that needs a password');
  });

  it('says that one is damaged', async () => assert.equal((await read('%PDF-1.4\nnothing')).reason, 'damaged'));

  it('refuses one that inflates without end', async () => {
    const stream = deflateSync(deflateSync(Buffer.alloc(2 ** 27 + 1, ' '), { level: 1 })).toString('latin1');
    assert.equal((await read(pdfOf([stream], { filter: '/Filter[/FlateDecode/FlateDecode]' }))).reason, 'too-large');
  });
});
