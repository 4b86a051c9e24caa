import assert from 'node:assert/strict';
import { describeTopic } from '../../learn/about.js';
import { judgeVectors, openModel } from '../../learn/model.js';
import { readPlainText } from '../../page/read.js';

async function verdicts(descriptions, texts) {
  const model = await openModel(describeTopic(descriptions), 'cpu');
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
