// Needs a GPU, or a software driver: VK_ICD_FILENAMES=$(.ci/software-gpu)
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { openGpu } from '../../learn/compute/gpu/index.js';
import { openCompute, withCompute } from '../../learn/compute/index.js';
import {
  fineTune,
  openEncoder,
  PAPER_LAYERS,
  pretrainStack,
  trainReplicatedSoftmax,
} from '../../learn/network/index.js';
import { assertClose, computeContract } from '../learn/compute-contract.js';
import { labelledPages, randomNetwork, SOFTMAX, STACK, training, TUNING, WORDS } from '../learn/network-samples.js';

/** Runs a module's text in a process of its own, with `openCompute` at hand. */
function runAlone(text, env = {}) {
  const source = `const { openCompute } = await import('./learn/compute/index.js'); ${text}`;
  const options = { env: { ...process.env, ...env }, encoding: 'utf8', timeout: 30_000 };
  return spawnSync(
    process.execPath,
    ['--import=./test/support/typescript.js', '--input-type=module', '-e', source],
    options,
  );
}

describe('the GPU back end', () => {
  computeContract('gpu');

  const { vectors, labels } = labelledPages(48, 1);
  const onBoth = (job) => Promise.all(['gpu', 'cpu'].map(job));

  it('encodes as the CPU does, with several batches on their way', async () => {
    const network = randomNetwork([WORDS, ...PAPER_LAYERS.slice(-3)]);
    const pages = labelledPages(4200, 2).vectors;
    const [gpu, cpu] = await onBoth(async (device) => {
      const encoder = await openEncoder(network, device);
      const batches = await Promise.all([pages, vectors, pages.slice(0, 1)].map((batch) => encoder.encode(batch)));
      encoder.close();
      return batches.flat();
    });
    assert.equal(gpu.length, cpu.length);
    cpu.forEach((concepts, page) => assertClose(gpu[page], concepts));
  });

  const brief = { epochs: 3, rate: 0.003 };
  const trainings = {
    'a replicated softmax': (run) => trainReplicatedSoftmax(vectors, WORDS, run, { ...SOFTMAX, ...brief }),
    'a stack of RBMs': (run) =>
      pretrainStack(vectors, [WORDS, 14, 9], run, {
        ...STACK,
        first: { ...STACK.first, ...brief },
        upper: { ...STACK.upper, ...brief },
      }),
    'by back-propagation': (run) =>
      fineTune(randomNetwork([WORDS, 14, 9]), vectors, labels, run, { ...TUNING, ...brief }),
  };
  for (const [title, train] of Object.entries(trainings)) {
    it(`trains ${title} to the CPU's weights, and to the same bits again`, async () => {
      const [gpu, cpu] = await onBoth((device) => train(training(1, device)));
      cpu.layers.forEach(({ weights, biases }, depth) => {
        assertClose(gpu.layers[depth].weights, weights, 1e-3);
        assertClose(gpu.layers[depth].biases, biases, 1e-3);
      });
      assert.deepEqual(await train(training(1, 'gpu')), gpu);
    });
  }

  it('refuses a matrix that the device cannot hold', () =>
    withCompute('gpu', 0, async (compute) => {
      assert.throws(() => compute.matrix(2 ** 30, 2 ** 20), {
        name: 'DowserError',
        message: /too large.*--device cpu/,
      });
    }));

  it('is passed over by `auto` where its driver is software', async function () {
    if (!(await openGpu()).isSoftware) this.skip();
    assert.equal((await openCompute('auto', 1e12)).name, 'CPU');
  });

  it('lets the process end while it is open', () => {
    const { status, stdout } = runAlone(
      `const gpu = await openCompute('gpu', 0); console.log(...(await gpu.read(gpu.matrix(1, 2))));`,
    );
    assert.deepEqual([status, stdout], [0, '0 0\n']);
  });

  it('says what to do where there is no driver, while `auto` takes the CPU', () => {
    const { stdout } = runAlone(
      `console.log((await openCompute('auto', 1e12)).name); await openCompute('gpu', 0).catch((error) => console.log(String(error)));`,
      { VK_ICD_FILENAMES: 'none.json', VK_DRIVER_FILES: 'none.json' },
    );
    assert.match(stdout, /^CPU\nDowserError: No GPU was found.*--device cpu/);
  });

  it('says what to install where its packages are missing', () => {
    const hook = `export const resolve = (name, context, next) => next(name === 'webgpu' ? 'not-installed' : name, context);`;
    const { stdout } = runAlone(`
      (await import('node:module')).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
      await openCompute('gpu', 0).catch((error) => console.log(String(error)));`);
    assert.match(stdout, /^DowserError: .*npm install .*gpu\.js.* webgpu/s);
  });
});
