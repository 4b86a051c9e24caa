import assert from 'node:assert/strict';
import { ChangeCounter } from '../../jobs/replay/changes.js';
import { Labels } from '../../store/labels.js';
import { MemoryShelf } from '../../store/shelf.js';

describe('the changes between two models', () => {
  it('count the labels of documents alone, as status does', () => {
    const focus = { labels: ['birds'], minRelevance: 0.5 };
    const counter = new ChangeCounter(focus, focus, new Labels(new MemoryShelf()));
    for (const [id, before, after] of [
      ['page', 'relevant', 'off-topic'],
      ['list', 'listing', 'listing'],
      ['foreign', 'other-language', 'other-language'],
    ])
      counter.add({ id }, { before: { label: 'birds', outcome: before }, after: { label: 'other', outcome: after } });
    const { labels, lost, byLabel } = counter.changes;
    assert.deepEqual(
      [labels, lost, byLabel],
      [1, 1, { birds: { before: 1, after: 0 }, other: { before: 0, after: 1 } }],
    );
  });
});
