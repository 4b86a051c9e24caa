import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parsers } from 'prettier/plugins/markdown';
import { toMarkdown } from '../../page/markdown.js';
import { readHtml } from '../../page/read.js';
import { escapeXml } from '../../page/xml.js';

const markdownOf = (html) => toMarkdown(readHtml(html));

describe('Markdown', () => {
  for (const [name, html, markdown] of [
    ['headings and paragraphs', '<h1>A</h1>b<br>c<br><br>d<h3>E</h3>', '# A\n\nb  \nc\n\nd\n\n### E\n'],
    ['nested lists', '<ul><li>a<ol><li>b<li>c<p>d</ol><li>e</ul>f', '- a\n  1. b\n  2. c\n\n     d\n- e\n\nf\n'],
    ['an item with nothing outside it', '<ul><li><ul><li><ol><li>a<li>b</ol></ul></ul>', '1. a\n2. b\n'],
    ['quotations', '<blockquote><p>a<ul><li>b</ul></blockquote>c', '> a\n>\n> - b\n\nc\n'],
    [
      'code',
      '<pre>\nif a &lt; <b>b</b>:\r\n\n    ```\n</pre><pre>c</pre>',
      '````\nif a < b:\n\n    ```\n````\n\n```\nc\n```\n',
    ],
    [
      'a table with empty and spanning cells',
      '<table><caption>T</caption><tr><th><th colspan=2>a b<tr><td rowspan=2>c<td>d|e<td>f<br>g<tr><td>h<td>i</table>',
      'T\n\n|  | a b |  |\n| --- | --- | --- |\n| c | d\\|e | f g |\n|  | h | i |\n',
    ],
    [
      'a table that only lays out a page',
      '<table><tr><td>a<td><h2>B</h2>c<tr><td>d<td>e</table>',
      'a\n\n## B\n\nc\n\nd\n\ne\n',
    ],
    ['a headline that the text lacks', '<title>A</title>b', '# A\n\nb\n'],
  ]) {
    it(`keeps ${name}`, () => assert.equal(markdownOf(html), markdown));
  }

  it('takes a text with no layout for paragraphs', () => {
    assert.equal(toMarkdown({ mainText: 'a\n1. b', layout: '' }), 'a\n\n1\\. b\n');
  });

  it("never makes a page's text into markup", async () => {
    const units = [...'\\`*_[]()<>#+-=|~!&$:.1a ', '<b>', '&amp;', '![a](b)', '---', '1. '];
    const texts = fc.sample(fc.string({ unit: fc.constantFrom(...units), maxLength: 8 }), { seed: 1, numRuns: 300 });
    const leavesOf = (node) => node.children?.flatMap(leavesOf) ?? [node];
    for (const text of texts.filter((text) => text.trim())) {
      const html = '<h2>@</h2><p>@<br>@<ul><li>@</ul><table><tr><td>@<td>@<tr><td>@<td>@</table>';
      const markdown = markdownOf(html.replaceAll('@', () => escapeXml(text)));
      const tree = await parsers.markdown.parse(markdown, {});
      const leaves = leavesOf(tree).filter(({ type }) => type !== 'break');
      assert.deepEqual(
        tree.children.map(({ type }) => type),
        ['heading', 'paragraph', 'list', 'table'],
        markdown,
      );
      assert.ok(
        leaves.every(({ type }) => type === 'text'),
        markdown,
      );
      assert.equal(
        leaves
          .map(({ value }) => value)
          .join('')
          .replace(/ /g, ''),
        text.replace(/ /g, '').repeat(8),
        markdown,
      );
    }
  });
});
