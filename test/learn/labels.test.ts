import assert from 'node:assert/strict';
import { focusOn, overrule } from '../../learn/judge.js';
import { Labels } from '../../store/labels.js';
import { MemoryShelf } from '../../store/shelf.js';

describe("a person's label", () => {
  const opinion = { label: 'other', probabilities: {}, relevance: 0, verdict: 'off-topic' };
  const verdictOf = (label, topics?) =>
    overrule(opinion, focusOn(['diving', 'other'], topics), 'content', label).verdict;

  it('of `relevant` holds under a model that has no such label', () => {
    assert.deepEqual(
      ['relevant', 'diving/deep', 'other', 'spam'].map((label) => verdictOf(label)),
      ['relevant', 'relevant', 'off-topic', 'off-topic'],
    );
    assert.equal(verdictOf('relevant', ['other']), 'off-topic');
  });

  it('is seen by the next batch, however many there are', async () => {
    const labels = new Labels(new MemoryShelf());
    for (let page = 0; page < 300; page++) {
      const id = String(page);
      assert.equal(labels.forBatch().of(id), undefined);
      await labels.set({ id, url: `http://a.test/${id}` }, 'diving');
      assert.equal(labels.forBatch().of(id)?.label, 'diving');
    }
  });
});
