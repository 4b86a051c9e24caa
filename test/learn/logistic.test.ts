import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fitLogistic, logOdds } from '../../learn/logistic.js';

describe('logistic regression on named features', () => {
  it('finds the log odds of each group of cases', () =>
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 20, max: 200 }), { minLength: 4, maxLength: 4 }), ([a, b, c, d]) => {
        const group = (count, names, isPositive) => Array(count).fill({ features: new Set(names), isPositive });
        const cases = [group(a, ['x'], true), group(b, ['x'], false), group(c, [], true), group(d, [], false)].flat();
        const weights = fitLogistic(cases, { varianceOf: () => 100, least: 0 });
        assert.ok(Math.abs(logOdds(weights, new Set(['x'])) - Math.log(a / b)) < 0.03);
        assert.ok(Math.abs(logOdds(weights, new Set(['constructor'])) - Math.log(c / d)) < 0.03);
      }),
      { seed: 1, numRuns: 10 },
    ));
});
