import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { launch } from '../support/command.js';

describe('a crawl over all the traps at once', () => {
  it('ends by itself in under 1 GB, with every good page indexed and each trap in its outcome', async () => {
    const script = fileURLToPath(new URL('../../bench/web/traps.ts', import.meta.url));
    const { status, stdout, stderr } = await launch(process.execPath, ['--import=tsx', script, '--timeout', '5']).done;
    assert.equal(status, 0, stdout + stderr);
  });
});
