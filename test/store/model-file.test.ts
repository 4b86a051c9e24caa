import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { judgeVectors, openModel } from '../../learn/model.js';
import { PRESETS } from '../../learn/presets.js';
import { trainModel } from '../../learn/train.js';
import { encodeModel, loadModel, readCoverage, saveModel } from '../../store/model-file.js';
import { writer } from '../learn/sample-pages.js';
import { fileWith, folderWith } from '../support/scratch.js';

describe('a model file', () => {
  const write = writer(1);
  let parameters;
  before(async () => {
    const examples = [
      ...write.examples('birds', 5).map(({ page }) => ({ label: '鸟', page })),
      ...write.examples('other', 5),
    ];
    parameters = await trainModel(examples, {
      recipe: PRESETS.default,
      head: 'svm',
      unlabelled: [],
      seed: 1,
      device: 'cpu',
    });
  });

  it('gives exactly the probabilities of the model that was saved', async () => {
    const folder = folderWith();
    const path = join(folder, 'new', 'model');
    saveModel(path, parameters);
    const [page] = write.pages('birds', 1);
    const judge = (model) => judgeVectors(model, [model.vectorize(page)]);
    assert.deepEqual(await judge(await loadModel(path, 'cpu')), await judge(await openModel(parameters, 'cpu')));
    assert.deepEqual(await readCoverage(path), { labels: ['other', '鸟'], languages: ['en'] });
    assert.deepEqual(readdirSync(join(folder, 'new')), ['model']);
  });

  it('is refused by name when it is cut short or any byte has changed', async () => {
    const file = encodeModel(parameters);
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.nat(30), fc.nat(file.length - 1)), fc.boolean(), async (at, cut) => {
        const path = fileWith('hurt.model', cut ? file.subarray(0, at) : file.with(at, file[at] ^ 1));
        await assert.rejects(loadModel(path, 'cpu'), { name: 'DowserError', message: /hurt\.model is / });
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('says when it is missing, foreign, newer, or cannot be written', async () => {
    await assert.rejects(readCoverage(join(folderWith(), 'gone')), /gone does not exist/);
    await assert.rejects(readCoverage(fileWith('page.html', '<html>')), /page\.html is not a Dowser model/);
    await assert.rejects(readCoverage(fileWith('m', encodeModel(parameters).with(8, 99))), /format 99.*Upgrade/);
    assert.throws(() => saveModel(folderWith(), parameters), /cannot be written: it is not a file/);
  });
});
