import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readSeeds } from '../../jobs/input/seeds.js';
import { normalizeUrl } from '../../web/url.js';
import { fileWith } from '../support/scratch.js';

const read = (content, name = 'seeds.txt', warn = () => {}) => readSeeds([fileWith(name, content)], warn);
const [A, B] = ['http://a.test/x,y', 'https://b.test/'];

describe('seeds', () => {
  for (const [form, content] of Object.entries({
    'a plain list': `${A}\n${B}\n`,
    'UTF-16 with CRLF': Buffer.from(`\ufeff${A}\r\n${B}`, 'utf16le'),
    'a title, comments, blanks and no scheme': 'My seeds\n\n# birds\n  HTTP://A.test/x,y  # first\n,,\nb.test',
    'a table with a url column': `Seeds for 2024\nName;URL\nA;${A}\n;\nC;n/a\nB;https://b.test`,
    'a table whose addresses are postal': `Name;Address;Home\nA;1 High St;${A}\nB;2 Low St;${B}`,
    'a table with formulas': `网址,备注\n"=HYPERLINK(""${A}"",""first"")",x\nb.test,see http://c.test/`,
    'quoted cells beside others': `"${A}","first"\n${B}\tsecond`,
    'numbers beside them': `1.5\t${A}\n2.5;b.test`,
    'groups under headings': `1.鸟类\n${A}\n\nLinks\nNode.js and more\n${B}`,
    'one line': `${A}, ${B}`,
    'bullets and notes': `- ${A} (the best)\n2. b.test - birds`,
    Markdown: `\`\`\`\n* [First](${A}): good\n* <${B}>\n\`\`\``,
    prose: `Begin at ${A}. Then (see ${B}).`,
    'a Chinese keyboard': '1、鸟类：http：／／a．test/x,y，很好。\n（2）“b。test”；',
    'invisible marks': `\u200b${A}\u200e\n\xa0${B}\u3000`,
    'JSON Lines': `{"url":"${A}"}\n{"URL":"${B}"}`,
    'a list in JSON': JSON.stringify([A, 'b.test'], null, 2),
    'exported bookmarks': `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p><DT><A HREF="${A}" ICON_URI="http://c.test/i">http://c.test/</A>
      <DT><A HREF="javascript:open('http://c.test/')">x</A><DT><A HREF="place:sort=8">y</A><DT><A HREF="${B}">B</A></DL>`,
    "Chrome's own bookmarks": JSON.stringify(
      { roots: { bar: { children: [{ name: 'c.test', url: A }, { url: 'chrome://flags' }, { url: B }] } } },
      null,
      3,
    ),
    OPML: `<?xml version="1.0"?><opml><body><outline text="x"><outline xmlUrl="${A}"/><outline xmlUrl="${B}"/></outline></body></opml>`,
    'a sitemap': `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${A}</loc></url><url><loc>${B}</loc></url></urlset>`,
  })) {
    it(`are read from ${form}`, async () => assert.deepEqual(await read(content), [A, B]));
  }

  it('are read from CSV with no header, a shortcut, and the links of a workbook', async () => {
    assert.deepEqual(await read('http://a.test/x,birds\nb.test/y,link', 's.csv'), ['http://a.test/x', `${B}y`]);
    assert.deepEqual(await read(`[InternetShortcut]\r\nURL=${B}\r\nIconFile=${A}\r\n`, 'b.url'), [B]);
    assert.deepEqual((await readSeeds(['test/input/books.xlsx'])).sort(), ['http://a.test/?x=1&y=2', B]);
  });

  it('come with a warning of the lines that hold none, but for a title', async () => {
    const warnings = [];
    await read(`Seeds\n${A}\n# note\nexample org\n${B}\nNews:`, 's.txt', (warning) => warnings.push(warning));
    assert.match(
      warnings.join(),
      /^\S+, line 4: "example org" holds no address, and is passed over, with 1 more like it\.$/,
    );
  });

  it('keep the signs that are their own', async () => {
    const addresses = [
      'http://a.test/wiki/Apple_Inc.',
      'http://a.test/wiki/Emu_(bird)',
      'http://a.test/wiki/你好，李焕英',
      'http://a.test/wiki/水星（行星）',
      "http://a.test/wiki/Darwin's_finches",
      'http://a.test/my notes.html',
      'http://a.test/web/2020/http://b.test/',
      'http://a.test/@51.5,-0.1,12z?a[]=1|2',
    ];
    assert.deepEqual(
      await read(addresses.join('\n')),
      addresses.map((address) => normalizeUrl(address)),
    );
  });

  it('are taken whole when each is an argument', () =>
    fc.assert(
      fc.asyncProperty(fc.webPath(), fc.webQueryParameters(), async (path, query) => {
        const address = `http://a.test${path}?${query}`;
        assert.deepEqual(await readSeeds([address]), [normalizeUrl(address)]);
      }),
      { seed: 1 },
    ));

  it('name what is wrong', async () => {
    await assert.rejects(
      read('http://a.test/\nftp://b.test/'),
      /seeds\.txt, line 2: "ftp:\/\/b\.test\/" is not an http/,
    );
    await assert.rejects(read('http//a.test/\nhttp://b.test/'), /line 1: "http\/\/a\.test\/" is not an http/);
    await assert.rejects(read('name,url\na,a.test\nb,Birds'), /line 3: "Birds" is not an http/);
    await assert.rejects(read('wiki:8080\nhttp://b.test/'), /line 1: "wiki:8080" is not an http/);
    await assert.rejects(read('# none\n'), /seeds\.txt holds no addresses/);
    await assert.rejects(
      read(`about: birds\nseeds: ${B}`, 's.yaml'),
      /holds settings, not seeds\. Give it as --settings/,
    );
    await assert.rejects(readSeeds(['missing.txt']), /"missing\.txt" is neither a file nor an address/);
    await assert.rejects(readSeeds(['lists/missing']), /"lists\/missing" is neither a file nor an address/);
    await assert.rejects(
      readSeeds(['http://me:secret@a.test/']),
      ({ message }) => /password/.test(message) && !message.includes('secret'),
    );
  });
});
