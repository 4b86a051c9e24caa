import assert from 'node:assert/strict';
import fc from 'fast-check';
import { calibrate, fitCalibration } from '../../learn/calibration.js';
import { LinearMachine } from '../../learn/linear.js';
import { minimize } from '../../learn/minimize.js';
import { noise, seededRandom } from '../../learn/random.js';
import { trainSvm } from '../../learn/svm.js';

const close = (actual, expected, tolerance) => {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, at) => assert.ok(Math.abs(actual[at] - value) < tolerance, `${actual[at]} is not ${value}`));
};

const ROWS = Array.from({ length: 30 }, (_, i) =>
  [0, 1, 2, 3].map((j) => ((i * 7 + j * j * 3 + i * j) % 11) / 10 + (j === i % 3 ? 0.5 : 0)),
);

/** Three of a row's numbers are terms, and the fourth a concept. */
const pointOf = (row) => ({
  vector: { indices: Uint32Array.of(0, 1, 2), values: Float32Array.from(row.slice(0, 3)) },
  concepts: Float32Array.of(row[3]),
});

function solve(rows, importance, alphas) {
  const problem = {
    points: rows.map(pointOf),
    labels: rows.map((_, i) => i % 3),
    costs: rows.map((_, i) => 1 + (i % 2)),
    classes: 3,
    alphas,
  };
  return trainSvm({ ...problem, importance: Float32Array.from(importance) }, seededRandom(1), 1e-4).weights;
}

describe('the SVM', () => {
  it("finds scikit-learn's hyperplanes", () => {
    // scikit-learn 1.9: LinearSVC(C=1, tol=1e-10).fit(ROWS, i % 3, sample_weight=1 + i % 2), coef_ and intercept_.
    const expected = [
      [1.456, -0.7486, -0.697],
      [-0.8795, 1.2475, -0.536],
      [-1.279, -0.1046, 1.0559],
      [-0.4167, 0.3162, -0.0577],
      [0.1996, -0.7797, -0.229],
    ];
    close(solve(ROWS, [1, 1, 1, 1, 1]), expected.flat(), 2e-3);
  });

  it("treats a coordinate's importance as the square of its scale", () => {
    const scales = [0.5, 0, 1.5, 0.25, 1];
    const scaled = solve(
      ROWS.map((row) => row.map((value, at) => value * scales[at])),
      [1, 1, 1, 1, 1],
    );
    close(
      solve(
        ROWS,
        scales.map((scale) => scale ** 2),
      ),
      scaled.map((weight, at) => weight * scales[Math.floor(at / 3)]),
      2e-3,
    );
  });

  it('finds the same hyperplanes from any start, and leaves the alphas that make them', () => {
    const importance = [1, 2, 0.5, 1, 1];
    const expected = solve(ROWS, importance);
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const random = seededRandom(seed);
        const alphas = ROWS.map(() => noise(3, 2, random).map(Math.abs));
        close(solve(ROWS, importance, alphas), expected, 2e-3);
        const biasOf = (label) => alphas.reduce((sum, own, i) => sum + (i % 3 === label ? 1 : -1) * own[label], 0);
        close([0, 1, 2].map(biasOf), expected.slice(-3), 2e-3);
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  it('scores any number of classes as a plain product does', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 13 }), fc.nat(), (classes, seed) => {
        const random = seededRandom(seed);
        const [weights, row] = [noise(5 * classes, 1, random), [...noise(4, 1, random), 1]];
        const expected = Array.from({ length: classes }, (_, label) =>
          row.reduce((sum, value, at) => sum + value * weights[at * classes + label], 0),
        );
        close(new LinearMachine({ classes, terms: 3, concepts: 1, weights }).score(pointOf(row)), expected, 1e-5);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('calibration', () => {
  it('recovers the scale and offsets that labels were drawn with', () => {
    const random = seededRandom(1);
    const truth = { scale: 1.5, offsets: [0.5, 0, -0.5] };
    const pages = Array.from({ length: 10_000 }, () => {
      const scores = noise(3, 1, random);
      let draw = random();
      return { scores, label: calibrate(scores, truth).findIndex((p, label) => (draw -= p) < 0 || label === 2) };
    });
    const { scale, offsets } = fitCalibration(pages, 3);
    close([scale, ...offsets], [truth.scale, ...truth.offsets], 0.08);
  });

  it('is not made certain by a few pages that are all right', () => {
    const pages = [0, 1, 0, 1].map((label) => ({
      label,
      scores: Float32Array.from([0, 1], (at) => (at === label ? 0.3 : -0.3)),
    }));
    const [sure] = calibrate(pages[0].scores, fitCalibration(pages, 2));
    assert.ok(sure > 0.7 && sure < 0.95, String(sure));
  });

  it('rests on a minimiser that handles badly scaled problems', () => {
    const curvatures = [1000, 1, 0.05];
    const bowl = (point, gradient) =>
      curvatures.reduce((value, curvature, at) => {
        gradient[at] += 2 * curvature * (point[at] - at - 1);
        return value + curvature * (point[at] - at - 1) ** 2;
      }, 0);
    close(minimize(bowl, new Float64Array(3)), [1, 2, 3], 0.01);
  });
});
