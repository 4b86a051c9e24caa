import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DowserError, evaluate } from 'dowser';
import { writer } from '../learn/sample-pages.js';
import { folderWith } from '../support/scratch.js';

const write = writer(1);

/** A table of 260 pages with addresses, of which a fifth have the wrong label, so that the figures tell models apart. */
function examplesOf(pageOn) {
  const subjects = Array.from({ length: 260 }, (_, at) => (at % 2 ? 'birds' : 'other'));
  const rows = subjects.map((subject, at) => `${at}.html,${at % 5 ? subject : 'diving'},http://127.0.0.1/${at}`);
  const pages = Object.fromEntries(subjects.map((subject, at) => [`${at}.html`, pageOn(subject)]));
  return join(folderWith({ ...pages, 'index.csv': ['path,label,url', ...rows].join('\n') }), 'index.csv');
}

describe('an evaluation in several threads', () => {
  const options = { splits: 3, trainShare: 0.8, device: 'cpu' };

  it('gives the figures of one thread, and its progress rises to 1', async () => {
    const examples = examplesOf((subject) => `<h1>${write.text(subject)}</h1><p><a href="/">Home</a>`);
    const shares = [];
    const [alone, together] = [
      await evaluate({ ...options, examples, threads: 1 }),
      await evaluate({ ...options, examples, threads: 2, onProgress: (share) => shares.push(share) }),
    ];
    for (const figure of ['splits', 'baselines', 'confusion', 'reliability'])
      assert.deepEqual(together[figure], alone[figure]);
    assert.deepEqual(
      shares,
      shares.toSorted((a, b) => a - b),
    );
    assert.equal(shares.at(-1), 1);
  });

  it("passes on a thread's refusal as an error for the user", async () => {
    await assert.rejects(
      evaluate({ ...options, examples: examplesOf(() => '<p>…'), threads: 2 }),
      (error) => error instanceof DowserError && /no words to learn from/.test(error.message),
    );
  });
});
