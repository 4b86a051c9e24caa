import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fieldOf, isAddressTerm } from '../../learn/features/fields.js';
import { bagOf, countTerms } from '../../learn/features/page-terms.js';
import { vectorizer } from '../../learn/features/vectorizer.js';
import { buildVocabulary } from '../../learn/features/vocabulary.js';
import { PRESETS } from '../../learn/presets.js';
import { readHtml, readPlainText } from '../../page/read.js';

const ALL = { ...PRESETS.default.features, chinese: true };
const WORDS = { ...ALL, fields: { words: 1 } };
const SIZES = { size: 1e6, visible: 1e6 };

function spelt(page, settings) {
  const counter = countTerms(page, settings);
  return Object.fromEntries([...counter.bag().counts].map((count, at) => [counter.spell(at), count]));
}

describe("a page's features", () => {
  const words = fc.array(fc.stringMatching(/^[a-e]{1,3}$/), { minLength: 1, maxLength: 300, size: 'max' });

  it('count each word as a map does', () => {
    fc.assert(
      fc.property(words, (list) => {
        const expected = {};
        for (const word of list) expected[word] = (expected[word] ?? 0) + 1;
        assert.deepEqual(spelt(readPlainText(list.join(' ')), WORDS), expected);
      }),
      { seed: 1 },
    );
  });

  it('are sublinear TF-IDF of unit length', () => {
    fc.assert(
      fc.property(fc.array(words, { minLength: 1, maxLength: 5 }), (texts) => {
        const pages = texts.map((list) => readPlainText(list.join(' ')));
        const bags = pages.map((page) => bagOf(page, WORDS));
        const { values } = vectorizer(buildVocabulary(bags, SIZES).vocabulary, WORDS)(bags[0]);
        const expected = Object.entries(spelt(pages[0], WORDS)).map(([word, count]) => {
          const holding = texts.filter((list) => list.includes(word)).length;
          return (1 + Math.log(count)) * (1 + Math.log((1 + texts.length) / (1 + holding)));
        });
        assert.equal(values.length, expected.length);
        expected.forEach((value, at) => assert.ok(Math.abs(values[at] - value / Math.hypot(...expected)) < 1e-5));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('are distinct and finite for any text and address, with the address last', () => {
    const text = fc.string({
      unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'/ .~鸟鳥a1')),
      size: 'medium',
    });
    fc.assert(
      fc.property(text, text, text, fc.constantFrom('en', 'zh'), (title, body, url, language) => {
        const bag = bagOf({ ...readPlainText(body), title, url, language }, ALL);
        const { indices, values } = vectorizer(buildVocabulary([bag], SIZES).vocabulary, ALL)(bag);
        assert.equal(new Set(indices).size, bag.terms.length);
        assert.ok(values.every((value) => value > 0 && value <= 1));
        assert.equal(isAddressTerm(bag.terms.at(-1)), url !== '');
      }),
      { seed: 1 },
    );
  });

  it('read traditional and simplified Chinese as the same words, and every digit as 0', () => {
    const termsOf = (text) => bagOf(readPlainText(text), WORDS).terms;
    assert.deepEqual(termsOf('潛水員的減壓病'), termsOf('潜水员的减压病'));
    assert.ok('潜水员' in spelt(readPlainText('潛水員的減壓病'), WORDS));
    assert.deepEqual(termsOf('course cs415'), termsOf('Course CS537'));
  });

  it("keep each language's terms apart, and put the network's words first", () => {
    const pages = ['The GPU is a part of the computer', '电脑里面的 GPU 速度很快'].map((text) => readPlainText(text));
    const [english, chinese] = pages.map((page) => bagOf(page, ALL));
    assert.ok(english.terms.every((term) => !chinese.terms.includes(term)));
    const { vocabulary, visible } = buildVocabulary([english, chinese], { size: 1000, visible: 5 });
    assert.deepEqual([...vocabulary.terms.subarray(0, visible)].map(fieldOf), Array(5).fill('words'));
  });

  it('hash a word of any length by FNV-1a, as released models hold it', () => {
    const termOf = (word) => {
      const bytes = Buffer.from(word.replace(/\d/g, '0'));
      const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
      return ((1 << 28) | (Math.imul(hash, 0x9e3779b1) >>> 5)) >>> 0;
    };
    const word = fc.string({ unit: fc.constantFrom(...'az19я'), minLength: 1, maxLength: 40, size: 'max' });
    const english = { ...WORDS, chinese: false };
    fc.assert(
      fc.property(fc.array(word), (all) =>
        assert.deepEqual([...bagOf(readPlainText(all.join(', ')), english).terms], [...new Set(all.map(termOf))]),
      ),
      { seed: 1 },
    );
  });

  it('describe how an address is built, and where the page repeats its name', () => {
    const shapeOf = (html, url) => Object.keys(spelt(readHtml(html, url), { ...ALL, fields: { 'address shape': 1 } }));
    assert.equal(
      shapeOf('<title>Jane SMITH</title>Mail JSmith@a.test', 'http://www.a.test/~cs/JSmith_2/index.html').join(' '),
      'front front/// host:www// front=a_0 front:~/ step:~/ pattern:~a/ front:jsmith_2 step:jsmith_2 pattern:a_0 ' +
        'front:/~a/a in-title:true in-folder:false in-text:true in-mail:true',
    );
    assert.equal(
      shapeOf('No name here', 'http://a.test/note/notes.txt').slice(-4).join(' '),
      'in-title:false in-folder:true in-text:false in-mail:false',
    );
    assert.equal(shapeOf('', 'http://a.test').join(' '), 'inner inner/ host:a inner= inner:/');
  });

  it('stop growing with a very long page', () => {
    const links = Array.from({ length: 20_000 }, (_, at) => `<a href="/${at}">w${at.toString(36)}x</a> `).join('');
    const { terms } = bagOf(
      readHtml(`<title>${'t '.repeat(1e5)}</title>${links}`, `http://a.test/${'b/'.repeat(2000)}`),
      ALL,
    );
    assert.ok(terms.length > 500 && terms.length < 3000);
  });
});
