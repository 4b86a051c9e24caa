import assert from 'node:assert/strict';
import { indexOfMax } from '../../learn/lesson.js';
import { judgeVectors, openModel } from '../../learn/model.js';
import { PRESETS } from '../../learn/presets.js';
import { trainModel } from '../../learn/train.js';
import { readPlainText } from '../../page/read.js';
import { encodeModel } from '../../store/model-file.js';
import { writer } from './sample-pages.js';

const PLAN = { recipe: PRESETS.default, head: 'svm', unlabelled: [], seed: 1, device: 'cpu' };

async function learn(examples, plan = {}) {
  const parameters = await trainModel(examples, { ...PLAN, ...plan });
  const model = await openModel(parameters, 'cpu');
  const labelsFor = async (pages) =>
    (
      await judgeVectors(
        model,
        pages.map((page) => model.vectorize(page)),
      )
    ).map((own) => model.labels[indexOfMax(own)]);
  const accuracyOn = async (test) =>
    (await labelsFor(test.map(({ page }) => page))).filter((label, at) => label === test[at].label).length /
    test.length;
  return { parameters, model, labelsFor, accuracyOn };
}

describe('training', () => {
  let write;
  const both = (count, language) => [
    ...write.examples('birds', count, language),
    ...write.examples('other', count, language),
  ];
  const at = (url) => (example) => ({ ...example, page: { ...example.page, url } });
  beforeEach(() => (write = writer(1)));

  it('serves English and Chinese with one model', async () => {
    const { model, accuracyOn } = await learn([...both(12, 'en'), ...both(12, 'zh')]);
    assert.deepEqual(model.languages, ['en', 'zh']);
    for (const language of model.languages) assert.equal(await accuracyOn(both(20, language)), 1);
  });

  it('does not claim a language on the strength of one page, or of pages that are off topic', async () => {
    const chinese = [...write.examples('birds', 1, 'zh'), ...write.examples('other', 30, 'zh')];
    assert.deepEqual((await learn([...both(15), ...chinese])).model.languages, ['en']);
  });

  it('gives the same bytes for the same seed, and others for another', async () => {
    const [examples, unlabelled] = [both(8), write.pages('birds', 10)];
    const files = [];
    for (const seed of [1, 1, 2])
      files.push(encodeModel({ ...(await learn(examples, { seed, unlabelled })).parameters, origin: {} }));
    assert.deepEqual([files[0].equals(files[1]), files[0].equals(files[2])], [true, false]);
  });

  it('finds a rare class, and does not give it pages unlike any example', async () => {
    const { accuracyOn, labelsFor } = await learn([...write.examples('birds', 8), ...write.examples('other', 80)]);
    assert.equal(await accuracyOn(both(20)), 1);
    assert.deepEqual(
      await labelsFor([readPlainText(''), readPlainText('zzz qqq'), ...write.pages('diving', 3)]),
      Array(5).fill('other'),
    );
  });

  it('learns from one example of each label', async () => {
    assert.ok((await (await learn(both(1))).accuracyOn(both(20))) > 0.8);
  });

  it('uses addresses where pages have them, and does well where they have none', async () => {
    const addressed = both(15).map((example) => at(`http://a.test/${example.label}/page`)(example));
    const { accuracyOn, labelsFor } = await learn(addressed);
    assert.deepEqual(await labelsFor(['birds', 'other'].map((name) => readPlainText('', `http://b.test/${name}/x`))), [
      'birds',
      'other',
    ]);
    assert.equal(await accuracyOn(both(20)), 1);
  });

  it('ignores addresses that only one label has', async () => {
    const { accuracyOn } = await learn([
      ...write.examples('birds', 15).map(at('http://a.test/')),
      ...write.examples('other', 15),
    ]);
    assert.equal(await accuracyOn(both(20).map(at('http://a.test/'))), 1);
  });

  it('learns words that only the unlabelled pages hold', async () => {
    const examples = [
      ['birds', 'penguin feather nest'],
      ['diving', 'diver nitrogen ascent'],
    ].map(([label, text]) => ({ label, page: readPlainText(text) }));
    const { labelsFor } = await learn(examples, {
      unlabelled: [...write.pages('birds', 80), ...write.pages('diving', 80)],
    });
    const unseen = ['owl heron sparrow plumage', 'reef wreck cylinder buoyancy'].map((text) => readPlainText(text));
    assert.deepEqual(await labelsFor(unseen), ['birds', 'diving']);
  });

  it('learns from positive examples and unlabelled pages that hide more of them', async () => {
    const unlabelled = [...write.pages('birds', 40), ...write.pages('other', 80)];
    const { model, accuracyOn } = await learn(write.examples('birds', 20), { unlabelled });
    assert.deepEqual(model.labels, ['birds', 'other']);
    assert.ok((await accuracyOn(both(30))) > 0.9);
  });

  it('shows the SVM only the selected terms', async () => {
    const svm = { ...PRESETS.default.svm, selection: { selector: 'chi-square', terms: 7 } };
    const { terms, weights } = (await learn(both(15), { recipe: { ...PRESETS.default, svm } })).parameters.head
      .hyperplanes;
    assert.equal(weights.subarray(0, terms * 2).filter((weight) => weight !== 0).length, 7 * 2);
  });

  it('names the words that decided a page', async () => {
    const { model } = await learn(both(20));
    const evidence = await model.explain(
      readPlainText('Many people found this Penguin with the large feather and soup'),
    );
    const words = evidence.map(({ word }) => word);
    assert.deepEqual(words.slice(0, 2).sort(), ['feather', 'penguin']);
    assert.ok(!words.includes('soup'));
  });

  for (const head of ['svm', 'rbm']) {
    it(`builds the paper's 15 layers and 102 concepts under an ${head.toUpperCase()}`, async () => {
      const { parameters, accuracyOn } = await learn(both(20), { recipe: { ...PRESETS.paper, heldOut: 1 }, head });
      const { layers } = parameters.network;
      assert.deepEqual(
        [layers.length, layers[0].outputs, layers[14].outputs, parameters.head.kind],
        [15, 446, 102, head],
      );
      assert.ok((await accuracyOn(both(20))) > 0.9);
    });
  }

  it('says what is missing from examples that cannot teach', async () => {
    await assert.rejects(learn(write.examples('birds', 5)), /All the examples are labelled "birds"\. .*--unlabelled/);
    await assert.rejects(learn(write.examples('other', 5)), /labelled "other"\. Add examples of the subject/);
    await assert.rejects(learn(['a', 'b'].map((label) => ({ label, page: readPlainText('?') }))), /no words/);
  });
});
