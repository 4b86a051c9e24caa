import assert from 'node:assert/strict';
import fc from 'fast-check';
import { segment } from '../../page/chinese.js';
import { chineseKeywords, keywordsIn } from '../../page/keywords.js';
import { parseQuery } from '../../page/query.js';
import { snippetOf } from '../../page/snippet.js';
import { bytesOf } from '../../page/terms.js';
import { Words } from '../../page/words.js';

describe('words', () => {
  it('folds case, accents, width and traditional forms', () => {
    assert.deepEqual(new Words('Café cafe\u0301 ＡＢ１ co\u00adop 減壓abc𠀀 Привет🐧x').all(), [
      'cafe',
      'cafe',
      'ab1',
      'coop',
      '减',
      '压',
      'abc',
      '𠀀',
      'привет',
      'x',
    ]);
  });

  it('segments simplified and traditional Chinese alike', () => {
    const wordsOf = (text) => new Words(segment(text), { segmented: true, dropStopWords: true }).all();
    assert.deepEqual(wordsOf('我們治療潛水員, the diver'), ['治疗', '潜水员', 'diver']);
    assert.deepEqual(wordsOf('我们治疗潜水员, the diver'), ['治疗', '潜水员', 'diver']);
  });

  it('segments a text alike, whatever it has segmented before', () => {
    const wordsOf = (text) => segment(text).trim().split(/ +/);
    const words = ['我们', '治疗', '潜水员', ',', '潜水员'];
    assert.deepEqual(wordsOf('我们治疗潜水员,潜水员'), words);
    assert.deepEqual(wordsOf('我们治疗潜水员,潜水员'), words);
    // More than is remembered.
    segment('治疗'.repeat(2 ** 17 + 1));
    assert.deepEqual(wordsOf('我们治疗潜水员,潜水员'), words);
  });

  it('agrees with a regular expression on words, their places and their counts', () => {
    const property = fc.property(
      fc.string({ unit: fc.constantFrom(...'abAB1 -.中文я🐧', 'abababa', '\uff0c'), maxLength: 60 }),
      (text) => {
        const expected = [...text.matchAll(/[中文]|[ab1я]+/gi)];
        const spelt = expected.map(([word]) => word.toLowerCase());
        assert.deepEqual(new Words(text).all(), spelt);
        const words = new Words(text, { spans: true });
        assert.deepEqual(words.all(), spelt);
        assert.deepEqual(
          spelt.map((_, at) => words.spanAt(at)),
          expected.map((match) => [match.index, match.index + match[0].length]),
        );
        const countOf = (word) => spelt.filter((other) => other === word).length;
        assert.deepEqual(
          words.mostFrequent(4).map((at) => words.at(at)),
          [...new Set(spelt)].sort((a, b) => countOf(b) - countOf(a)).slice(0, 4),
        );
        assert.deepEqual(bytesOf(words), Buffer.from(text));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('gives valid UTF-8 for any UTF-16', () => {
    const units = fc.array(fc.oneof(fc.nat(0xffff), fc.integer({ min: 0xd800, max: 0xdfff })));
    fc.assert(
      fc.property(units, (codes) =>
        assert.ok(!new Words(String.fromCharCode(...codes)).all().join().includes('\ufffd')),
      ),
      { seed: 2, numRuns: 300 },
    );
  });

  it("gives a word's inflections one term, and other words others", () => {
    const FAMILIES = [
      'dive dives dived diving',
      'study studies studied studying',
      'fly flies flying',
      'hop hops hopped hopping',
      'hope hoped hoping',
      'class classes',
      'virus viruses',
      'agree agreed agrees',
      'control controlled',
      'fall falling',
      'use used using uses',
      'add added',
      'play played plays',
      'plan planned',
      'plane planes',
      'sing singing',
      'sin',
      'red',
      'feed feeding',
      'fee',
      'ed',
      '中',
      '文',
      'pneumonoultramicroscopic',
      'pneumonoultramicroscopix',
    ];
    const termsOf = (words) => new Set(new Words(words).terms().toString('latin1').split(' ').slice(0, -1));
    for (const family of FAMILIES) assert.equal(termsOf(family).size, 1, family);
    assert.equal(termsOf(FAMILIES.join(' ')).size, FAMILIES.length);
  });

  it('keeps the terms that indexes hold', () =>
    assert.equal(
      new Words('penguins 企 internationalisation').terms().toString('hex'),
      'c1a89cc0d78420a692d8a9bfa320dc8c9597bd9320',
    ));

  it('lists the most frequent words as keywords', () => {
    assert.deepEqual(
      keywordsIn(new Words('ice of the penguin 1999 1999 1999 ox ox penguin fish', { dropStopWords: true })),
      ['penguin', 'ice', 'fish'],
    );
    assert.deepEqual(chineseKeywords('認識潛水員。潛水員的治療需要氧氣。').slice(0, 2), ['潜水员', '认识']);
  });
});

describe('snippets', () => {
  const marked = (text, query) => {
    const { snippet, highlights } = snippetOf(text, parseQuery(query));
    return { snippet, marks: highlights.map((span) => snippet.slice(...span)) };
  };

  it('show the passage with the most of the query, in any inflection', () => {
    const { snippet, marks } = marked(
      `A penguin. ${'Filler text. '.repeat(50)}Then Penguins dived deep. ${'More. '.repeat(50)}`,
      'penguin diving',
    );
    assert.deepEqual(marks, ['Penguins', 'dived']);
    assert.match(snippet, /^…\w.{20,200}…$/);
  });

  it('keep the characters that the page used', () =>
    assert.deepEqual(marked('這是減壓病。', '减压病'), { snippet: '這是減壓病。', marks: ['減壓病'] }));
});
