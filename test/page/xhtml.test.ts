import assert from 'node:assert/strict';
import { toXhtml } from '../../page/xhtml.js';

const bodyOf = (html) => /<body>(.*)<\/body>/s.exec(toXhtml({ format: 'html', utf8: Buffer.from(html) }))[1];

describe('repairing a page into XHTML', () => {
  it('closes, nests and quotes as a browser would', () => {
    assert.equal(
      bodyOf('<P align=left>a<b>b<i>c</b>d</i><br><input checked>&nbsp;<p>&'),
      '<p align="left">a<b>b<i>c</i></b><i>d</i><br /><input checked="" />\u00a0</p><p>&amp;</p>',
    );
  });

  it('drops the names and characters that XML cannot hold, and keeps the content', () => {
    assert.equal(
      bodyOf('<div @click=x a"b=c id=d><o:p>e\x01</o:p><!-- f -- g --></div>'),
      '<div id="d">e<!-- f - - g --></div>',
    );
  });

  it('keeps the text under 100,000 nested tags, in 200 levels', () => {
    const body = bodyOf(`${'<div>'.repeat(100_000)}a`).replaceAll('<div></div>', '');
    assert.equal(body, `${'<div>'.repeat(197)}a${'</div>'.repeat(197)}`);
  });

  it('gives foreign elements their namespaces', () => {
    assert.equal(
      bodyOf('<svg><use xlink:href="#a"/></svg>'),
      '<svg xmlns="http://www.w3.org/2000/svg"><use xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="#a" /></svg>',
    );
  });
});
