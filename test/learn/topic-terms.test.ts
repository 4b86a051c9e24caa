import assert from 'node:assert/strict';
import { termsByLabel, topicTerms } from '../../learn/topic-terms.js';
import { readPlainText } from '../../page/read.js';

describe("a topic's terms", () => {
  it('are the words that tell its labels from the others', () => {
    const terms = termsByLabel(
      [
        ['birds', 'The penguin is an animal with feathers.'],
        ['birds', 'Feathers keep this animal warm.'],
        ['other', 'The cow is an animal.'],
        ['other', 'An animal eats grass.'],
      ].map(([label, text]) => ({ label, page: readPlainText(text) })),
    );
    assert.deepEqual(topicTerms({ origin: { terms } }, { labels: ['birds'] }), ['feathers', 'penguin', 'keep', 'warm']);
  });

  it('come from each description in turn', () => {
    const origin = { descriptions: ['Diving and its dangers', '潜水的安全'] };
    assert.deepEqual(topicTerms({ origin }, { labels: ['relevant'] }), ['diving', '潜水', 'dangers', '安全']);
  });
});
