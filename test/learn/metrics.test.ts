import assert from 'node:assert/strict';
import fc from 'fast-check';
import { calibrationError, confusionOf, reliabilityOf, scoresOf, summarize } from '../../learn/evaluation/metrics.js';
import { seededRandom } from '../../learn/random.js';
import { pick, stratifiedFolds, stratifiedSplit } from '../../learn/splits.js';

const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

describe('metrics', () => {
  const answers = ['00', '00', '01', '11', '12', '22'].map(([truth, guess]) => ({ truth: +truth, guess: +guess }));

  it('score a class, and classes taken as one', () => {
    const confusion = confusionOf(answers, 3);
    assert.deepEqual(scoresOf(confusion, [0]), { precision: 1, recall: 2 / 3, f1: 0.8, pages: 3 });
    assert.deepEqual(scoresOf(confusion, [1, 2]), { precision: 0.75, recall: 1, f1: 6 / 7, pages: 3 });
  });

  it('leave a class with no pages out of the macro-F1', () => {
    assert.deepEqual(summarize(answers, 4), { accuracy: 4 / 6, macroF1: (0.8 + 0.5 + 2 / 3) / 3 });
  });

  it('weigh the gap between confidence and accuracy by the pages in its bin', () => {
    const confident = answers.map((answer, at) => ({ ...answer, confidence: at < 2 ? 1 : 0.75 }));
    assert.equal(calibrationError(reliabilityOf(confident)), (4 * 0.25) / 6);
  });
});

describe('splits', () => {
  const someLabels = fc.array(fc.nat(5), { minLength: 1, maxLength: 60 });

  it('give each example to one part, and every label to training', () => {
    fc.assert(
      fc.property(someLabels, fc.nat(), (labels, seed) => {
        const { train, test } = stratifiedSplit(labels, (size) => size * 0.3, seededRandom(seed));
        assert.deepEqual(ascending([...train, ...test]), [...labels.keys()]);
        assert.deepEqual(new Set(pick(labels, train)), new Set(labels));
      }),
      { seed: 1 },
    );
  });

  it('hold each example out once in cross-validation, and never a whole label', () => {
    fc.assert(
      fc.property(someLabels, fc.nat(), (labels, seed) => {
        const folds = stratifiedFolds(labels, 5, seededRandom(seed));
        const accompanied = [...labels.keys()].filter(
          (at) => labels.indexOf(labels[at]) !== labels.lastIndexOf(labels[at]),
        );
        assert.deepEqual(ascending(folds.flatMap(({ test }) => test)), accompanied);
        for (const { train, test } of folds) {
          assert.deepEqual(ascending([...train, ...test]), [...labels.keys()]);
          assert.deepEqual(new Set(pick(labels, train)), new Set(labels));
        }
      }),
      { seed: 1 },
    );
  });
});
