import assert from 'node:assert/strict';
import { load } from 'cheerio';
import fc from 'fast-check';
import { detectLanguage } from '../../page/language.js';
import { readHtml, readPlainText } from '../../page/read.js';
import { linkTo, pageWith } from '../../schemas/page.js';

const BASE = 'http://example.test/a/page.html';
const textOf = (html) => readHtml(html).text;

describe('reading HTML', () => {
  it('gives the title, meta fields, headings, paragraphs, images and links', () => {
    const page = readHtml(
      `<html lang=en><title> Sea &amp; ice </title><meta name=Description content="All  about it">
       <h1>Pen<b>guins</b></h1><h2></h2><p>They swim. See <A HREF="../b?x=1&amp;y=2#top">the <i>emperor</i></a> too.<p>Next
       <a href=/map><img src=map.png alt="A map"></a>`,
      BASE,
    );
    assert.deepEqual(
      page,
      pageWith({
        url: BASE,
        title: 'Sea & ice',
        language: 'en',
        headline: 'Penguins',
        layout: 'h1',
        meta: { description: 'All about it' },
        headings: [{ level: 1, text: 'Penguins' }],
        text: 'Penguins\nThey swim. See the emperor too.\nNext',
        images: [{ url: 'http://example.test/a/map.png', alt: 'A map' }],
        links: [
          linkTo('http://example.test/b?x=1&y=2', 'the emperor', 'They swim. See the emperor too.'),
          linkTo('http://example.test/map', 'A map', 'Next'),
        ],
      }),
    );
  });

  for (const [html, text] of [
    ['a<script>if (a < b) "</p>"</script>b<style>p{}</STYLE >c', 'abc'],
    ['a<!-- <p>b > c -->d<!-->e<!--->f<!-- g --!>h<?php i ?>j<![CDATA[k]]>', 'adefhj'],
    ['a <svg><title>b</title><svg></svg><text>c</text></svg>d<template><p>e</template>', 'a d'],
    ['<svg><path>a<p>b', 'b'],
    ['1 < 2 <3 & 4 &lt; 5 &copy 6 &#x1F427;&nbsp;&nosuch;', '1 < 2 <3 & 4 < 5 © 6 🐧 &nosuch;'],
    ['<table><tr><td>a<td>b<tr><th>c</table>d<br>e', 'a b\nc\nd\ne'],
    ['<p title="a > b" class=\'"\'>c<p d', 'c'],
    ['\ufeff a\0b \u3000 c\r\n\td ', 'a b c d'],
    ['<title>Never closed<body>Still read', 'Still read'],
  ]) {
    it(`reads ${JSON.stringify(html)}`, () => assert.equal(textOf(html), text));
  }

  it('resolves against the first <base>, keeps frames, and passes over what is no address', () => {
    const { links } = readHtml(
      '<a href=x>1</a><base href=../c/><base href=/d/><a href="http://[">2</a><a href="#top">3</a><a href=" javascript:f()">4</a><frame src=f>',
      BASE,
    );
    assert.deepEqual(
      links.map(({ url }) => url),
      ['http://example.test/c/x', 'http://example.test/c/f'],
    );
  });

  it('keeps relative links as written when the address is not known', () => {
    assert.equal(readHtml('<a href="../x.html">x</a>').links[0].url, '../x.html');
  });

  it('takes a meta field named __proto__ as a field', () => {
    assert.deepEqual(Object.entries(readHtml('<meta name=__proto__ content=x>').meta), [['__proto__', 'x']]);
  });

  it("finds the same characters as the standard's parser", () => {
    const piece = fc.oneof(
      fc.constantFrom(
        '<p>',
        '</p>',
        '<b>',
        '</b>',
        '<div a="1>2" b=c/>',
        '<!-- x -->',
        '<script>a<b</script>',
        '&amp;',
        '&notit;',
        '&#20013;',
        '< ',
        '& ',
        '  ',
        '\n',
      ),
      fc.string({ unit: fc.constantFrom(...'abcdefgh é中🐧>"'), maxLength: 40 }),
    );
    const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const $ = load(pieces.join(''));
      $('script').remove();
      assert.equal(textOf(pieces.join('')).replace(/\s/g, ''), $.root().text().replace(/\s/g, ''));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('gives tidy text for any markup', () => {
    const markup = fc.string({
      unit: fc.constantFrom(...'<>/!-="\' &#;\n\0ap中', '<a href=', '<title>', '<h1>', '<svg>', '<td>'),
      maxLength: 80,
    });
    fc.assert(
      fc.property(markup, (html) => assert.doesNotMatch(textOf(html), /^\s|\s$|\s\s|\0/)),
      { seed: 2, numRuns: 3000 },
    );
  });

  it('reads 200,000 nested tags and unclosed links, and keeps half of the links', () => {
    const page = readHtml('<div><a href=/x>word '.repeat(200_000), BASE);
    assert.equal(page.links.length, 100_000);
    assert.equal(page.text.length, 5 * 200_000 - 1);
  });

  it('reads plain text a paragraph a line', () => assert.equal(readPlainText(' a  <b>\r\n\r\nc\r').text, 'a <b>\nc'));
});

describe('detecting a language', () => {
  for (const [language, text, declared] of [
    ['en', 'The penguin is a bird that cannot fly.', 'de'],
    ['zh', '潜水员在 PADI 课程中学习减压病的知识。', 'en'],
    ['zh', '潛水員上升太快會造成減壓病。'],
    ['ja', '減圧症は、ダイバーが急に浮上したときに起こります。'],
    ['de', 'Der Pinguin ist ein Vogel, der nicht fliegen kann und sich von Fisch ernährt.', 'en'],
    ['fr', 'Le manchot est un oiseau qui ne vole pas et qui vit dans les mers du sud.'],
    ['ru', 'Пингвин не умеет летать.'],
    ['en', 'Papers by Ludwig von Mises and Jan van der Berg on the theory of money, with notes.'],
    ['es', 'Fotos 2024', 'ES_mx'],
    ['und', 'Photos 2024'],
  ]) {
    it(`takes "${text}" for ${language}`, () => assert.equal(detectLanguage(text, declared), language));
  }
});
