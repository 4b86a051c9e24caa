import assert from 'node:assert/strict';
import { openCompute } from '../../learn/compute/index.js';
import { computeContract } from './compute-contract.js';

describe('the CPU back end', () => {
  computeContract('cpu');

  it('is what `auto` gives for work too small to repay a GPU', async () => {
    assert.equal((await openCompute('auto', 1e6)).name, 'CPU');
  });
});
