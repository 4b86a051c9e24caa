// Times the paper's network on this machine's GPU, and then in PyTorch where `python3` has it.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { fineTune, openEncoder, PAPER, PAPER_WORDS, type Training } from '../../learn/network/index.js';
import { trainRbm } from '../../learn/network/rbm.js';
import { binaryUnits } from '../../learn/network/stack.js';
import { noise, seededRandom } from '../../learn/random.js';
import { median } from '../averages.js';
import { encodingRate, paperNetwork, randomPages } from '../encode-workload.js';
import { productTimes } from './products.js';

const PAGES = 8192;
const schedule = { ...PAPER.fineTuning, epochs: 12, batchSize: 128 };
const random = seededRandom(1);
const network = paperNetwork();
const pages = randomPages(PAGES, PAPER_WORDS);

/** Steps a second: the median over the epochs, but for the first. */
async function stepRate(train: (training: Training) => Promise<unknown>): Promise<number> {
  const ends: number[] = [];
  await train({ random, device: 'gpu', onProgress: () => ends.push(performance.now()) });
  return (1000 * PAGES) / schedule.batchSize / median(ends.slice(1).map((end, epoch) => end - ends[epoch]));
}

function rbmRate(depth: number): Promise<number> {
  const { inputs: columns, outputs: hiddenUnits, weights } = network.layers[depth];
  const rbm = { visible: binaryUnits(depth === 0 ? 0 : -0.5), hiddenUnits, weights };
  const examples =
    depth === 0
      ? { columns, vectors: pages, weighting: network.weighting }
      : { columns, values: noise(PAGES * columns, 0.2, random) };
  return stepRate((training) => trainRbm(rbm, examples, schedule, training));
}

const encoder = await openEncoder(network, 'gpu');
const [gpu, cpu] = await Promise.all(
  [encoder, await openEncoder(network, 'cpu')].map((on) => on.encode(pages.slice(0, 2048))),
);
const difference = Math.max(
  ...cpu.map((row, page) => Math.max(...row.map((mean, at) => Math.abs(mean - gpu[page][at])))),
);
console.log(`${encoder.processor}; its concepts are within ${difference.toExponential(1)} of the CPU's`);
console.table(await productTimes());

const labels = pages.map((_, page) => page % 7);
const ours: Record<string, number> = {
  'encode 256': await encodingRate(encoder, pages, 256, 3),
  'encode 2048': await encodingRate(encoder, pages, 2048, 3),
  'CD-1 15000x446': await rbmRate(0),
  'CD-1 446x401': await rbmRate(1),
  'fine-tune': await stepRate((training) => fineTune(network, pages, labels, training, schedule)),
};

const python = spawnSync('python3', [fileURLToPath(new URL('pytorch.py', import.meta.url))], { encoding: 'utf8' });
if (python.status !== 0) console.error(`PyTorch was not timed: ${python.error?.message ?? python.stderr}`);
const theirs: Record<string, Record<string, number>> = python.status === 0 ? JSON.parse(python.stdout) : {};

console.log('Pages or steps a second:');
const rows = Object.entries(ours).map(([job, rate]) => {
  const rivals = Object.entries(theirs[job] ?? {}).map(([way, other]) => [
    way,
    `${Math.round(other)} (${(rate / other).toFixed(2)}×)`,
  ]);
  return [job, { Dowser: Math.round(rate), ...Object.fromEntries(rivals) }];
});
console.table(Object.fromEntries(rows));
