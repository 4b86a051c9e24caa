import assert from 'node:assert/strict';
import { dowser } from '../support/command.js';
import { fileWith } from '../support/scratch.js';

/** The pool starts at its first task, which this reading is. */
const THREAD_COUNTER = `
  import { readdir } from 'node:fs/promises';
  console.error('threads', (await readdir('/proc/self/task')).length);
  export default { labels: ['any', 'other'], classify: (pages) => pages.map(() => ({ any: 1, other: 0 })) };`;

describe('the executable', () => {
  it('starts enough threads to look up many names at once', async function () {
    if (process.platform !== 'linux' || process.env.UV_THREADPOOL_SIZE) this.skip();
    const model = fileWith('counter.mjs', THREAD_COUNTER);
    const { stderr } = await dowser('classify', fileWith('a.txt', 'penguin'), '--model', model, '--threads', '1');
    assert.ok(Number(/threads (\d+)/.exec(stderr)?.[1]) > 64, stderr);
  });
});
