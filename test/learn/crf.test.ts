import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fitCrf, Lattice, loss } from '../../learn/crf.js';

const [LABELS, FEATURES] = [3, 4];
const SEEDED = { seed: 8, numRuns: 60 };

const position = fc.subarray([0, 1, 2], { minLength: 1 }).chain((possible) =>
  fc.record({
    features: fc.subarray([0, 1, 2, 3]),
    possible: fc.constant(possible),
    truth: fc.subarray(possible, { minLength: 1 }),
  }),
);
const example = fc.array(position, { minLength: 1, maxLength: 5 }).map((positions) => ({
  features: positions.map(({ features }) => features),
  possible: positions.map(({ possible }) => possible),
  truth: positions.map(({ truth }) => truth),
}));
const size = (LABELS + FEATURES) * LABELS;
const field = fc
  .array(fc.integer({ min: -300, max: 300 }), { minLength: size, maxLength: size })
  .map((hundredths) => ({ labels: LABELS, weights: Float64Array.from(hundredths, (weight) => weight / 100) }));

const labellings = (sets) =>
  sets.reduce((paths, set) => paths.flatMap((path) => set.map((label) => [...path, label])), [[]]);
const scoreOf = ({ weights }, features, path) =>
  path.reduce(
    (sum, label, at) =>
      sum +
      (at > 0 ? weights[path[at - 1] * LABELS + label] : 0) +
      features[at].reduce((own, feature) => own + weights[(LABELS + feature) * LABELS + label], 0),
    0,
  );
const mass = (crf, features, paths) => paths.reduce((sum, path) => sum + Math.exp(scoreOf(crf, features, path)), 0);
const near = (actual, expected, within = 1e-9) =>
  assert.ok(Math.abs(actual - expected) < within, `${actual} is not ${expected}`);

describe('the CRF', () => {
  it('sums over labellings as counting them all does, for one chain after another', () => {
    fc.assert(
      fc.property(field, fc.array(example, { maxLength: 3 }), (crf, chains) => {
        const lattice = new Lattice(crf);
        for (const chain of chains)
          near(lattice.solve(chain), Math.log(mass(crf, chain.features, labellings(chain.possible))));
      }),
      SEEDED,
    );
  });

  it('gives any stretch of labels its share of all labellings', () => {
    fc.assert(
      fc.property(
        field,
        example,
        fc.nat(3),
        fc.array(fc.nat(2), { minLength: 1, maxLength: 3 }),
        (crf, chain, start, stretch) => {
          const all = labellings(chain.possible);
          const holding = all.filter((path) => stretch.every((label, step) => path[start + step] === label));
          const lattice = new Lattice(crf);
          lattice.solve(chain);
          near(
            lattice.probability(start, stretch),
            mass(crf, chain.features, holding) / mass(crf, chain.features, all),
          );
        },
      ),
      { ...SEEDED, numRuns: 300 },
    );
  });

  it('has the loss of partly labelled chains, and its numeric gradient', () => {
    fc.assert(
      fc.property(field, fc.array(example, { minLength: 1, maxLength: 3 }), (crf, examples) => {
        const at = (weights, penalty = 0.5) => loss({ ...crf, weights }, examples, penalty, new Float64Array(size));
        const surprise = ({ features, possible, truth }) =>
          Math.log(mass(crf, features, labellings(possible)) / mass(crf, features, labellings(truth)));
        near(
          at(crf.weights, 0),
          examples.reduce((sum, one) => sum + surprise(one), 0),
        );

        const gradient = new Float64Array(size);
        loss(crf, examples, 0.5, gradient);
        for (const [index, slope] of gradient.entries()) {
          const moved = (by) => at(crf.weights.with(index, crf.weights[index] + by));
          near(slope, (moved(1e-5) - moved(-1e-5)) / 2e-5, 1e-4);
        }
      }),
      SEEDED,
    );
  });

  it('does not overflow on a long chain with large weights', () => {
    const lattice = new Lattice({ labels: 2, weights: Float64Array.of(0, 0, 0, 0, 900, 900) });
    near(
      lattice.solve({ features: Array(5000).fill([0]), possible: Array(5000).fill([0, 1]) }),
      5000 * (900 + Math.LN2),
      1e-3,
    );
    near(lattice.probability(2500, [1, 0]), 0.25);
  });

  it('learns what only the transitions can tell', () => {
    const chain = (length) => ({
      features: Array.from({ length }, (_, at) => (at === 0 ? [0] : [])),
      possible: Array(length).fill([0, 1]),
      truth: Array.from({ length }, (_, at) => [at % 2]),
    });
    const lattice = new Lattice(fitCrf({ labels: 2, weights: new Float64Array(6) }, [chain(4), chain(5)], 0.001));
    lattice.solve(chain(9));
    assert.ok(lattice.probability(0, [0, 1, 0, 1, 0, 1, 0, 1, 0]) > 0.95);
  });
});
