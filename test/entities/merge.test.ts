import assert from 'node:assert/strict';
import fc from 'fast-check';
import { mergeMentions } from '../../schemas/entity-merge.js';

const value = (attribute, normal, more = {}) => ({
  attribute,
  kind: 'text',
  many: false,
  text: normal,
  normal,
  unit: '',
  confidence: 0.8,
  method: 'rule',
  ...more,
});
const seen = (url, keys, ...values) => ({ url, type: 'book', keys, values });

describe('merging mentions', () => {
  it('believes what most pages say, and keeps the rest as conflicts', () => {
    const [{ attributes, urls }] = mergeMentions([
      seen('a', ['0 x'], value('publisher', 'penguin')),
      seen('b', ['0 x'], value('publisher', 'puffin', { confidence: 0.9 })),
      seen('c', ['0 x'], value('publisher', 'penguin', { confidence: 0.7 })),
    ]);
    const brief = ({ value, confidence, sources }) => [value, confidence, sources.map(({ url }) => url)];
    assert.deepEqual(attributes.publisher.values.map(brief), [['penguin', 0.94, ['a', 'c']]]);
    assert.deepEqual(attributes.publisher.conflicts.map(brief), [['puffin', 0.9, ['b']]]);
    assert.deepEqual(urls, ['a', 'b', 'c']);
  });

  it('sees no conflict in a less exact date, a missing currency, or a second author', () => {
    const page = (url, date, unit, author) =>
      seen(
        url,
        ['0 x'],
        value('date', date, { kind: 'date' }),
        value('price', '5', { kind: 'money', unit }),
        value('author', author, { many: true }),
      );
    const [{ attributes }] = mergeMentions([page('a', '2010', '', 'ann'), page('b', '2010-06', 'GBP', 'bo')]);
    const brief = Object.values(attributes).map(({ values, conflicts }) => [
      values.map((one) => one.value),
      conflicts.length,
    ]);
    assert.deepEqual(brief, [
      [['ann', 'bo'], 0],
      [['2010-06'], 0],
      [[5], 0],
    ]);
  });

  it('joins by a weaker key, but not what a better one tells apart', () => {
    const urlsOf = (...mentions) =>
      mergeMentions(mentions)
        .map(({ urls }) => urls.join(''))
        .sort();
    const [first, bare, second] = [seen('a', ['0 x', '1 emma']), seen('b', ['1 emma']), seen('c', ['0 y', '1 emma'])];
    assert.deepEqual(urlsOf(first, bare), ['ab']);
    assert.deepEqual(urlsOf(first, bare, second), ['a', 'b', 'c']);
  });

  it('gives the same whatever the order, and however often a mention comes', () => {
    const values = fc.array(
      fc
        .tuple(fc.constantFrom('2010', '2010-06', '2011'), fc.constantFrom(0.5, 0.9))
        .map(([normal, confidence]) => value('date', normal, { kind: 'date', confidence })),
      { maxLength: 2 },
    );
    const mention = fc
      .tuple(fc.constantFrom(...'abc'), fc.subarray(['0 x', '0 y', '1 p', '1 q', '2 r'], { maxLength: 3 }), values)
      .map(([url, keys, all]) => seen(url, keys, ...all));
    const twoOrders = fc
      .array(mention, { maxLength: 8 })
      .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray([...all, ...all], { minLength: 2 * all.length })));
    fc.assert(
      fc.property(twoOrders, ([one, other]) => assert.deepEqual(mergeMentions(other), mergeMentions(one))),
      { seed: 8, numRuns: 400 },
    );
  });
});
