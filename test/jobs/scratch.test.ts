import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { inScratchFolder } from '../../jobs/scratch.js';
import { launch } from '../support/command.js';

const HOLDER = `
  globalThis.held = (await import('./jobs/scratch.js')).scratchFolder();
  process.stdout.write(held[0]);
  process.stdin.resume();`;

describe('a scratch folder', () => {
  it('stays while its process lives, and goes when another is made after that was killed', async () => {
    const words = ['--import=./test/support/typescript.js', '--input-type=module', '-e', HOLDER];
    const { child, done } = launch(process.execPath, words);
    const [theirs] = await once(child.stdout, 'data');
    const isThere = () => inScratchFolder(async () => existsSync(dirname(theirs)));
    assert.equal(await isThere().finally(() => child.kill('SIGKILL')), true);
    await done;
    assert.equal(await isThere(), false);
  });

  it('outlasts another of the same process, and goes after its job', async () => {
    const dir = await inScratchFolder(async (dir) => {
      await inScratchFolder(async () => {});
      assert.ok(existsSync(dir));
      return dir;
    });
    assert.ok(!existsSync(dirname(dir)));
  });
});
