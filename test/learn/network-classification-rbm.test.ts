import assert from 'node:assert/strict';
import { ascend } from '../../learn/network/classification-rbm.js';
import { classProbabilities, trainClassificationRbm } from '../../learn/network/index.js';
import { noise, seededRandom } from '../../learn/random.js';
import { assertClose } from './compute-contract.js';

describe('the classification RBM', () => {
  const random = seededRandom(1);
  const [features, units, classes] = [5, 4, 3];
  const x = noise(features, 1, random);
  const rbm = {
    featureWeights: noise(units * features, 1, random),
    labelWeights: noise(classes * units, 1, random),
    hiddenBiases: noise(units, 1, random),
    labelBiases: noise(classes, 1, random),
  };

  /** p(y|x) from the energy, summed over every state of the hidden units. */
  function enumerated({ featureWeights, labelWeights, hiddenBiases, labelBiases }) {
    const masses = Array.from(labelBiases, (bias, label) => {
      let mass = 0;
      for (let states = 0; states < 2 ** units; states++) {
        let energy = -bias;
        for (let unit = 0; unit < units; unit++) {
          if (!((states >> unit) & 1)) continue;
          energy -= hiddenBiases[unit] + labelWeights[label * units + unit];
          x.forEach((value, feature) => (energy -= value * featureWeights[unit * features + feature]));
        }
        mass += Math.exp(-energy);
      }
      return mass;
    });
    return masses.map((mass) => mass / masses.reduce((total, other) => total + other));
  }

  it('gives the probabilities that its energy defines', () => {
    assertClose(classProbabilities(rbm, x), enumerated(rbm), 1e-6);
  });

  it('climbs the gradient that finite differences give', () => {
    const moved = structuredClone(rbm);
    ascend(moved, x, 1, 1);
    for (const [name, values] of Object.entries(rbm)) {
      const likelihood = (at, value) => Math.log(enumerated({ ...rbm, [name]: [...values].with(at, value) })[1]);
      const slopes = values.map((value, at) => (likelihood(at, value + 1e-5) - likelihood(at, value - 1e-5)) / 2e-5);
      assertClose(
        moved[name].map((value, at) => value - values[at]),
        slopes,
        1e-5,
      );
    }
  });

  it('learns classes that no line separates', () => {
    const points = Array.from({ length: 600 }, () => noise(2, 1, random));
    const labels = points.map(([a, b]) => Number(a * b > 0));
    const trained = trainClassificationRbm(points, labels, 2, { random });
    const right = points.filter((point, at) => classProbabilities(trained, point)[labels[at]] > 0.5);
    assert.ok(right.length > 540, `${right.length} of 600`);
  });
});
