import assert from 'node:assert/strict';
import fc from 'fast-check';
import { topRows } from '../../learn/compute/compute.js';
import { withCompute } from '../../learn/compute/index.js';
import { below, noise, seededRandom, shuffled } from '../../learn/random.js';

export function assertClose(actual, expected, tolerance = 1e-4) {
  assert.equal(actual.length, expected.length);
  const at = Array.from(expected).findIndex(
    (value, at) => !(Math.abs(actual[at] - value) <= tolerance * (1 + Math.abs(value))),
  );
  assert.equal(at, -1, `at ${at}: ${actual[at]} is not ${expected[at]}`);
}

function randomVector(width, most, random) {
  const indices = Uint32Array.from(shuffled(Array(width).keys(), random).slice(0, below(most + 1, random)));
  return { indices, values: Float32Array.from(indices, () => 0.1 + random()) };
}

const table = (rows, columns, cell) =>
  Array.from({ length: rows * columns }, (_, at) => cell(Math.floor(at / columns), at % columns));
const sumTo = (count, term) => table(1, count, (_, at) => term(at)).reduce((sum, value) => sum + value, 0);
const transposed = (cell) => (row, column) => cell(column, row);

/** The product by plain loops, with the factors as functions of a row and a column. */
function plainProduct(rows, columns, depth, left, right, { scale = 1, plus = () => 0, activate = false }) {
  return table(rows, columns, (row, column) => {
    let sum = 0;
    for (let at = 0; at < depth; at++) sum += left(row, at) * right(at, column);
    const input = scale * sum + plus(row, column);
    return activate ? 1 / (1 + Math.exp(-input)) - 0.5 : input;
  });
}

function weighted(vectors, columns, weighting) {
  const rows = vectors.map(({ indices, values }) => {
    const entries = [...indices].map((index, at) => [index, values[at]]).filter(([index]) => index < columns);
    const total = sumTo(entries.length, (at) => entries[at][1]);
    return new Map(entries.map(([index, value]) => [index, weighting.sum ? (value * weighting.sum) / total : 1]));
  });
  return (row, column) => rows[row].get(column) ?? 0;
}

const size = (max) => fc.integer({ min: 1, max });
const epilogue = {
  scale: fc.constantFrom(1, -0.5),
  addend: fc.constantFrom('none', 'row', 'result'),
  activate: fc.boolean(),
};

/** What every back end must do. */
export function computeContract(device) {
  /** Runs a check with a back end, a seeded generator, and a maker of random matrices. */
  function trial(seed, check) {
    const random = seededRandom(seed);
    return withCompute(device, 0, (compute) => {
      const make = (rows, columns, deviation = 1) => {
        const values = noise(rows * columns, deviation, random);
        // Rows beyond the last hold NaN, which shows if any is read as data.
        const spoilt = compute.matrix(rows + 3, columns, new Float32Array((rows + 3) * columns).fill(NaN));
        const matrix = topRows(spoilt, rows);
        compute.write(matrix, values);
        return { ...matrix, values, cell: (row, column) => values[(row % rows) * columns + column] };
      };
      return check({ compute, random, make });
    });
  }

  const holds = (title, shape, check) =>
    it(title, () =>
      fc.assert(
        fc.asyncProperty(fc.record({ seed: fc.nat(), ...shape }), (given) =>
          trial(given.seed, (tools) => check(given, tools)),
        ),
        { seed: 1, numRuns: 30 },
      ),
    );

  async function checkProduct({ rows, columns, depth, transpose, scale, addend, activate }, { compute, make }, left) {
    const right = transpose === 'right' ? make(columns, depth, 0.3) : make(depth, columns, 0.3);
    const result = make(rows, columns);
    const plus = { row: make(1, columns), result }[addend];
    compute.multiply(result, left, right, { transpose, scale, plus, activate });
    const expected = plainProduct(
      rows,
      columns,
      depth,
      transpose === 'left' ? transposed(left.cell) : left.cell,
      transpose === 'right' ? transposed(right.cell) : right.cell,
      { scale, plus: plus?.cell, activate },
    );
    assertClose(await compute.read(result), expected);
  }

  function checkDenseProduct(given, tools) {
    const { rows, depth, transpose } = given;
    return checkProduct(given, tools, transpose === 'left' ? tools.make(depth, rows) : tools.make(rows, depth));
  }

  it('starts a matrix at zero, and reads it as it was when asked', () =>
    trial(1, async ({ compute }) => {
      const matrix = compute.matrix(1, 3);
      const before = compute.read(matrix);
      compute.write(matrix, Float32Array.of(1, 2, 3));
      assert.deepEqual([...(await compute.read(matrix))], [1, 2, 3]);
      assert.deepEqual([...(await before)], [0, 0, 0]);
    }));

  holds(
    'multiplies dense matrices as plain loops do',
    {
      rows: size(20),
      columns: size(300),
      depth: size(600),
      transpose: fc.constantFrom(undefined, 'left', 'right'),
      ...epilogue,
    },
    checkDenseProduct,
  );

  for (const transpose of [undefined, 'left', 'right']) {
    it(`multiplies large matrices, with ${transpose ?? 'no'} factor transposed`, async () => {
      for (const [rows, columns] of [
        [331, 341],
        [1013, 403],
      ]) {
        await trial(1, (tools) => checkDenseProduct({ rows, columns, depth: 23, transpose, addend: 'row' }, tools));
      }
    });
  }

  holds(
    'multiplies sparse matrices, weighted and cut to their width, as plain loops do',
    {
      pages: fc.oneof({ arbitrary: size(9), weight: 4 }, fc.constant(131)),
      words: size(400),
      columns: fc.oneof(size(40), fc.constant(530)),
      transpose: fc.constantFrom(undefined, 'left'),
      weighting: fc.constantFrom({ kind: 'boolean' }, { kind: 'scaled', sum: 7 }),
      ...epilogue,
    },
    (given, tools) => {
      const { pages, words, weighting, transpose } = given;
      const vectors = Array.from({ length: pages }, (_, page) =>
        randomVector(words + 50, page === 1 ? 0 : 300, tools.random),
      );
      const left = { vectors, columns: words, weighting, cell: weighted(vectors, words, weighting) };
      const [rows, depth] = transpose ? [words, pages] : [pages, words];
      return checkProduct({ ...given, rows, depth }, tools, left);
    },
  );

  it('saturates a unit whose input is huge', () =>
    trial(1, async ({ compute }) => {
      const result = compute.matrix(1, 2);
      const [left, right] = [compute.matrix(1, 1, Float32Array.of(1e6)), compute.matrix(1, 2, Float32Array.of(1, -1))];
      compute.multiply(result, left, right, { activate: true });
      assert.deepEqual([...(await compute.read(result))], [0.5, -0.5]);
    }));

  const shape = { rows: size(12), columns: size(150) };

  holds(
    'subtracts a matrix or a row',
    { ...shape, row: fc.boolean() },
    async ({ rows, columns, row }, { compute, make }) => {
      const [matrix, other] = [make(rows, columns), make(row ? 1 : rows, columns)];
      compute.subtract(matrix, other);
      assertClose(
        await compute.read(matrix),
        table(rows, columns, (...at) => matrix.cell(...at) - other.cell(...at)),
      );
    },
  );

  holds(
    'takes the softmax of each row',
    { ...shape, spread: fc.constantFrom(1, 100) },
    async ({ rows, columns, spread }, { compute, make }) => {
      const matrix = make(rows, columns, spread);
      compute.softmax(matrix, 20);
      const power = (row, column) => Math.exp(matrix.cell(row, column));
      const totals = table(rows, 1, (row) => sumTo(columns, (column) => power(row, column)));
      assertClose(
        await compute.read(matrix),
        table(rows, columns, (row, column) => (20 * power(row, column)) / totals[row]),
      );
    },
  );

  holds('takes errors back through the sigmoid', shape, async ({ rows, columns }, { compute, make }) => {
    const [errors, means] = [make(rows, columns), make(rows, columns, 0.25)];
    compute.backpropagate(errors, means);
    const expected = errors.values.map((error, at) => error * (0.5 + means.values[at]) * (0.5 - means.values[at]));
    assertClose(await compute.read(errors), expected);
  });

  holds("takes Adam's steps", shape, async ({ rows, columns }, { compute, make }) => {
    const [value, gradient] = [make(rows, columns), make(rows, columns)];
    const parameter = { value, gradient, moments: compute.matrix(2 * rows, columns) };
    const steps = [1, 2, 3];
    steps.forEach(() => compute.descend(parameter, { rate: 0.1, epsilon: 0.01, shrink: 0.9 }));
    const move = (slope, step) =>
      (0.1 * slope * (1 - 0.9 ** step)) / (Math.abs(slope) * Math.sqrt(1 - 0.999 ** step) + 0.01);
    const expected = value.values.map((start, at) =>
      steps.reduce((weight, step) => 0.9 * weight - move(gradient.values[at], step), start),
    );
    assertClose(await compute.read(value), expected);
  });

  it('samples states of ±½ around their means, as the seed decides', () =>
    trial(1, async ({ compute }) => {
      const means = [-0.5, -0.3, 0, 0.4, 0.5];
      const rows = 4000;
      const matrix = compute.matrix(rows, 5, Float32Array.from(table(rows, 5, (_, unit) => means[unit])));
      const states = compute.matrix(rows, 5);
      const [first, again, other] = await Promise.all(
        [7, 7, 8].map((seed) => {
          compute.sample(states, matrix, seed);
          return compute.read(states);
        }),
      );
      assert.deepEqual(new Set(first), new Set([-0.5, 0.5]));
      assertClose(
        means.map((_, unit) => sumTo(rows, (row) => first[row * 5 + unit]) / rows),
        means,
        0.025,
      );
      assert.deepEqual(again, first);
      assert.notDeepEqual(other, first);
    }));
}
