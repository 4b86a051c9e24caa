import assert from 'node:assert/strict';
import { describeTopic } from '../../learn/about.js';
import { Feedback } from '../../learn/about-feedback.js';
import { below, seededRandom } from '../../learn/random.js';
import { judgeVectors, openModel } from '../../learn/model.js';
import { readPlainText } from '../../page/read.js';

const verdicts = (descriptions, texts) => verdictsOf(describeTopic(descriptions), texts);

async function verdictsOf(parameters, texts) {
  const model = await openModel(parameters, 'cpu');
  const probabilities = await judgeVectors(
    model,
    texts.map((text) => model.vectorize(readPlainText(text))),
  );
  return probabilities.map(([relevant]) => relevant >= 0.5);
}

describe('a description', () => {
  it('finds its words in other inflections, and nothing else', async () => {
    const texts = ['A bird that migrates south', 'Nesting begins in May', 'The soup of the day and their birthday', ''];
    assert.deepEqual(await verdicts(['birds, their nests and migration'], texts), [true, true, false, false]);
  });

  it('is not met by a passing mention on a long page', async () => {
    const filler = Array.from({ length: 500 }, (_, at) =>
      at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]),
    );
    assert.deepEqual(await verdicts(['birds, their nests and migration'], [`${filler.join(' ')} bird`]), [false]);
  });

  it('judges each page by the description in its language', async () => {
    const descriptions = ['penguins', '潜水和减压病'];
    assert.deepEqual(describeTopic(descriptions).languages, ['en', 'zh']);
    const texts = ['The penguin swims', '潛水之後要小心減壓病', '饺子和面条的做法'];
    assert.deepEqual(await verdicts(descriptions, texts), [true, true, false]);
  });

  it('needs a word that tells a subject', () => {
    for (const description of ['', 'the of and', '?!'])
      assert.throws(() => describeTopic([description]), { name: 'UsageError' });
  });
});

describe('feedback on a description', () => {
  const random = seededRandom(1);
  const drawn = (words, count) => Array.from({ length: count }, () => words[below(words.length, random)]).join(' ');
  const COMMON = 'the large small north south often found known called many first later years people world'.split(' ');
  const AVIAN = 'plumage beak wings nest eggs chicks flock migrate'.split(' ');
  const SUNDRY = Array.from(
    { length: 300 },
    (_, at) => `w${at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`,
  );
  const text = (words, opening = '') => `${opening} ${drawn(words, 30)} ${drawn(COMMON, 60)}`;
  const pages = [
    ...Array.from({ length: 30 }, () => text(AVIAN, 'bird birds '.repeat(3))),
    ...Array.from({ length: 100 }, () => text(SUNDRY)),
  ].map((content) => ({ ...readPlainText(content), language: 'en' }));

  function refined(some, descriptions = ['birds']) {
    const feedback = new Feedback(descriptions);
    some.forEach((page) => feedback.add(page));
    return feedback.model();
  }

  it('finds pages that never use its words, and no longer those that use them in passing', async () => {
    const texts = [text(AVIAN), text(SUNDRY, 'bird')];
    assert.deepEqual(await verdicts(['birds'], texts), [false, true]);
    assert.deepEqual(await verdictsOf(refined(pages), texts), [true, false]);
  });

  it('is the same in any order, and nothing with too few pages that fit', () => {
    assert.deepEqual(refined(pages.toReversed()), refined(pages));
    assert.equal(refined(pages.slice(25)), undefined);
  });

  it('leaves a language with no pages to its description', async () =>
    assert.deepEqual(
      await verdictsOf(refined(pages, ['birds', '减压病']), ['潛水之後要小心減壓病', '饺子和面条的做法']),
      [true, false],
    ));
});
