import assert from 'node:assert/strict';
import { withCompute } from '../../learn/compute/index.js';
import { Backpropagation } from '../../learn/network/fine-tune.js';
import * as networks from '../../learn/network/index.js';
import { contrastiveDivergence } from '../../learn/network/rbm.js';
import { binaryUnits, orthogonalWeights } from '../../learn/network/stack.js';
import { seededRandom } from '../../learn/random.js';
import { assertClose } from './compute-contract.js';
import { CLASSES, labelledPages, randomNetwork, SOFTMAX, STACK, training, TUNING, WORDS } from './network-samples.js';

const { fineTune, openEncoder, PAPER, PAPER_LAYERS, pretrainStack, trainReplicatedSoftmax } = networks;
const known = labelledPages(96, 1);
const unseen = labelledPages(60, 2);

const encode = async (network, vectors) => (await openEncoder(network, 'cpu')).encode(vectors);
const sum = (numbers) => Array.from(numbers).reduce((total, number) => total + number, 0);
const activate = (input) => 1 / (1 + Math.exp(-input)) - 0.5;
const booleans = ({ indices }, width) => Array.from({ length: width }, (_, word) => Number(indices.includes(word)));
const inputsOf = ({ outputs, weights, biases }, below) =>
  Array.from(biases, (bias, unit) => bias + sum(below.map((value, input) => value * weights[input * outputs + unit])));
const plainMeans = (layers, below) => layers.reduce((means, layer) => inputsOf(layer, means).map(activate), below);

/** The share of unseen pages whose nearest known page, by concepts, is of their class. Chance gives a third. */
async function neighbourAccuracy(network) {
  const concepts = await encode(network, known.vectors);
  const hits = (await encode(network, unseen.vectors)).filter((own, page) => {
    const distances = concepts.map((other) => Math.hypot(...other.map((value, unit) => value - own[unit])));
    return known.labels[distances.indexOf(Math.min(...distances))] === unseen.labels[page];
  });
  return hits.length / unseen.labels.length;
}

describe('the encoder', () => {
  it('gives the means of the top layer, and ignores words beyond the first layer', async () => {
    const network = randomNetwork([100, 13, 9, 5]);
    const concepts = await encode(network, unseen.vectors);
    unseen.vectors.forEach((vector, page) =>
      assertClose(concepts[page], plainMeans(network.layers, booleans(vector, 100))),
    );
  });

  it('gives a page the same bits whatever else is in the batch', async () => {
    const encoder = await openEncoder(randomNetwork([WORDS, 300, 21], { kind: 'scaled', sum: 20 }), 'cpu');
    const { vectors } = labelledPages(300, 3);
    const alone = await Promise.all(vectors.map((vector) => encoder.encode([vector])));
    assert.deepEqual(await encoder.encode(vectors), alone.flat());
    assert.deepEqual(await encoder.encode([]), []);
  });

  it('gives empty concepts where there are no layers', async () => {
    assert.deepEqual(await encode(networks.NO_NETWORK, known.vectors.slice(0, 2)), [
      new Float32Array(),
      new Float32Array(),
    ]);
  });
});

describe('pre-training', () => {
  it('follows the centred gradient: the statistics of the reconstruction less those of the data', async () => {
    const { vectors } = labelledPages(6, 4);
    const [{ weights }] = randomNetwork([WORDS, 5]).layers;
    const gradients = [];
    let states;
    await withCompute('cpu', 0, async (compute) => {
      const sample = compute.sample.bind(compute);
      compute.sample = (drawn, ...rest) => {
        sample(drawn, ...rest);
        states = compute.read(drawn);
      };
      compute.descend = ({ gradient }) => gradients.push(compute.read(gradient));
      const rbm = { visible: binaryUnits(0), hiddenUnits: 5, weights };
      const examples = { vectors, columns: WORDS, weighting: { kind: 'boolean' } };
      (await contrastiveDivergence(compute, rbm, examples, 6, seededRandom(1))).learn([0, 1, 2, 3, 4, 5], {});
    });

    const meanOf = (rows) => rows[0].map((_, column) => sum(rows.map((row) => row[column])) / rows.length);
    const less = (rows, offsets) => rows.map((row) => row.map((value, column) => value - offsets[column]));
    const data = vectors.map((vector) => booleans(vector, WORDS));
    const mu = meanOf(data);
    const up = (rows) =>
      less(rows, mu).map((row) => plainMeans([{ outputs: 5, weights, biases: Array(5).fill(0) }], row));
    const lambda = meanOf(up(data));
    const drawn = [...(await states)];
    const reconstruction = less(
      data.map((_, page) => drawn.slice(page * 5, page * 5 + 5)),
      lambda,
    ).map((hidden) =>
      mu.map(
        (mean, word) =>
          0.5 +
          activate(binaryUnits(0).biasFor(mean) + sum(hidden.map((state, unit) => state * weights[word * 5 + unit]))),
      ),
    );
    const statistics = (rows) => {
      const [visible, hidden] = [less(rows, mu), less(up(rows), lambda)];
      const pairs = visible.map((row, page) => row.flatMap((value) => hidden[page].map((mean) => value * mean)));
      return [pairs, visible, hidden].map(meanOf);
    };
    const [positive, negative] = [data, reconstruction].map(statistics);
    for (const [at, gradient] of gradients.entries())
      assertClose(await gradient, less([negative[at]], positive[at])[0]);
    assert.equal(gradients.length, 3);
  });

  it('starts upper layers with orthogonal columns', () => {
    const weights = orthogonalWeights(9, 4, 3, seededRandom(1));
    const overlap = (a, b) => sum(Array.from({ length: 9 }, (_, row) => weights[row * 4 + a] * weights[row * 4 + b]));
    const units = [0, 1, 2, 3];
    assertClose(
      units.flatMap((a) => units.map((b) => overlap(a, b))),
      units.flatMap((a) => units.map((b) => (a === b ? 9 : 0))),
    );
  });

  it('finds the classes without labels, in a replicated softmax', async () => {
    assert.ok(
      (await neighbourAccuracy(await trainReplicatedSoftmax(known.vectors, WORDS, training(1), SOFTMAX))) > 0.95,
    );
  });

  it('finds the classes without labels, in a stack of binary RBMs', async () => {
    assert.ok(
      (await neighbourAccuracy(await pretrainStack(known.vectors, [WORDS, 16, 8, 6], training(1), STACK))) > 0.95,
    );
  });

  it('stays finite on one empty page', async () => {
    const empty = [{ indices: new Uint32Array(), values: new Float32Array() }];
    const [concepts] = await encode(await trainReplicatedSoftmax(empty, WORDS, training(1), SOFTMAX), empty);
    assert.ok(concepts.every(Number.isFinite));
  });
});

describe('fine-tuning', () => {
  it('has the gradients that finite differences of the cross-entropy give', async () => {
    const { vectors, labels } = labelledPages(5, 5);
    const { weighting, layers } = randomNetwork([WORDS, 7, 6, CLASSES]);
    const exact = layers.map((layer) => ({ ...layer, weights: [...layer.weights], biases: [...layer.biases] }));
    const pages = vectors.map((vector) => booleans(vector, WORDS));
    const loss = () =>
      sum(
        pages.map((words, page) => {
          const scores = inputsOf(exact[2], plainMeans(exact.slice(0, 2), words));
          return Math.log(sum(scores.map(Math.exp))) - scores[labels[page]];
        }),
      ) / pages.length;
    const slopes = (values) =>
      values.map((value, at) => {
        const [above, beneath] = [1e-5, -1e-5, 0].map((nudge) => {
          values[at] = value + nudge;
          return loss();
        });
        return (above - beneath) / 2e-5;
      });

    await withCompute('cpu', 0, async (compute) => {
      const net = new Backpropagation(compute, layers, 5);
      const targets = Float32Array.from(labels.flatMap((label) => [0, 1, 2].map((other) => Number(other === label))));
      net.differentiate({ vectors, columns: WORDS, weighting }, targets);
      for (const [depth, { weights, biases }] of net.layers.entries()) {
        assertClose(await compute.read(weights.gradient), slopes(exact[depth].weights), 1e-5);
        assertClose(await compute.read(biases.gradient), slopes(exact[depth].biases), 1e-5);
      }
    });
  });

  it('makes random layers tell the classes apart', async () => {
    const network = randomNetwork([WORDS, 16, 8, 4]);
    assert.ok((await neighbourAccuracy(network)) < 0.6);
    assert.ok(
      (await neighbourAccuracy(await fineTune(network, known.vectors, known.labels, training(1), TUNING))) > 0.95,
    );
  });

  it('gives the same weights for the same seed, and others for another', async () => {
    const train = async (run) =>
      fineTune(await pretrainStack(known.vectors, [WORDS, 9, 5], run, STACK), known.vectors, known.labels, run, TUNING);
    const first = await train(training(1));
    assert.deepEqual(await train(training(1)), first);
    assert.notDeepEqual(await train(training(2)), first);
  });
});

describe("the paper's network", () => {
  it('narrows from 446 units to 102 in 15 layers, learns the classes, and reports its progress', async () => {
    const shares = [];
    const run = { ...training(1), onProgress: (share) => shares.push(share) };
    const pretrained = await pretrainStack(known.vectors, [WORDS, ...PAPER_LAYERS], run, PAPER.pretraining);
    const network = await fineTune(pretrained, known.vectors, known.labels, training(1), PAPER.fineTuning);
    const widths = network.layers.map(({ outputs }) => outputs);
    assert.deepEqual([widths.length, widths[0], widths[1], widths.at(-1)], [15, 446, 401, 102]);
    assert.ok((await neighbourAccuracy(network)) > 0.9);
    assert.deepEqual(
      shares,
      shares.toSorted((a, b) => a - b),
    );
    assert.equal(shares.at(-1), 1);
  });
});
