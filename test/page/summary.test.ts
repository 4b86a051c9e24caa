import assert from 'node:assert/strict';
import fc from 'fast-check';
import { countedWordsOf } from '../../learn/links/words.js';
import { textTermsOf, wordsOfText } from '../../page/terms.js';
import { documentOf, prose } from '../support/documents.js';

/** One scan serves all the parts of a summary, which must not write over each other. */
async function check(text) {
  const { text: bytes, textTerms, words } = await documentOf('a', 'T', text);
  assert.ok(Buffer.from(text).equals(bytes));
  assert.ok(textTermsOf(wordsOfText(text), '').equals(textTerms));
  return words;
}

describe("a page's summary", () => {
  it('has the text, terms and words that each would have alone', () => {
    const texts = fc.string({ unit: fc.constantFrom(...'ab 1.\t\né减压😀\0', 'the ', '\ud800'), maxLength: 200 });
    const property = fc.asyncProperty(texts, async (text) => assert.deepEqual(await check(text), countedWordsOf(text)));
    return fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('has Chinese keywords in simplified characters, beside whole words of other scripts', async () => {
    const { keywords } = await documentOf('a', 'T', '認識潛水員。Café: 潛水員的治療需要氧氣。', { language: 'zh' });
    assert.deepEqual(keywords.slice(0, 3), ['潜水员', '认识', 'cafe']);
  });

  it("counts only the words near a long text's start", async () => {
    const { length } = await check(`${prose(1, 100_000)} 企鹅`);
    assert.ok(Math.abs(length - 10_000 / 6) < 20, `${length} words`);
  });
});
