import assert from 'node:assert/strict';
import { load } from 'cheerio';
import fc from 'fast-check';
import { MAX_DEPTH, treeOf } from '../../page/tree.js';

const plain = ({ name, attribs, data, children }) => data ?? [name, { ...attribs }, ...children.map(plain)];
const depthOf = (node) => 1 + Math.max(0, ...(node.children ?? []).filter(({ name }) => name).map(depthOf));

describe('the repaired tree', () => {
  for (const html of [
    '<title>A &amp; b</title><meta name=a><p class=x CLASS=y>one<p>two<div>three</div>',
    '<ul><li><span>one<li>two<ul><li>inner</ul><li>three</ul>',
    '<dl><dt>a<dd><p>b<dt>c<dd>d</dl>',
    '<table><td><font>a<td>b<tr><th>c<td><table><tr><td>d</table><tr><td>e</table>after',
    '<table><form><tr><td>a</td></tr></form></table>',
    '<table><tr><td>a</div></td></tr><table><tr><td>b</table>',
    '<td>no table</td></span></p>end</br>',
    '<a href=1>one<a href=2>two</a><h1>a<h2>b</h1>c',
    '<p>a<svg><path d=1 /><path d=2 /></svg>b<script>if (a<b) c()</script><select><option>1<option>2</select>',
    '<html lang=en><body class=a>text</body></html><p>late',
  ]) {
    it(`is the standard parser's for ${html}`, () =>
      assert.deepEqual(plain(treeOf(html)), plain(load(html).root()[0])));
  }

  it('keeps all text, in order, within a bounded depth', () => {
    const names = fc.constantFrom(...'a b p div li ul table tr td h1 dd font form br body'.split(' '));
    const token = fc.oneof(
      names.map((name) => `<${name}>`),
      names.map((name) => `</${name}>`),
      fc.stringMatching(/^[x-z]{1,3}$/),
    );
    const keepsText = fc.property(fc.array(token, { maxLength: 60, size: 'max' }), (tokens) => {
      assert.equal(load(treeOf(tokens.join(''))).text(), tokens.filter((one) => one[0] !== '<').join(''));
    });
    fc.assert(keepsText, { seed: 1 });
    for (const opening of ['<div>', '<table><td>', '<b><div></b>']) {
      const tree = treeOf(`${opening.repeat(5000)}deep<script>code</script>`);
      assert.ok(depthOf(tree) <= MAX_DEPTH + 2);
      assert.equal(load(tree)('script').text(), 'code');
    }
  });
});
