/** Logistic regression on named features, for models small enough to read. */
import { minimize } from './minimize.js';

/** Each feature's part of the log odds. The bias is that of the empty name. */
export type Weights = Readonly<Record<string, number>>;

export interface Case {
  readonly features: ReadonlySet<string>;
  readonly isPositive: boolean;
}

export interface LogisticSettings {
  /** The variance of the Gaussian prior on a feature's weight. */
  readonly varianceOf: (feature: string) => number;
  /** Weights that are nearer zero than this are left out. */
  readonly least: number;
}

const BIAS_VARIANCE = 100;

export function logOdds(weights: Weights, features: ReadonlySet<string>): number {
  let sum = weights[''];
  for (const feature of features) if (Object.hasOwn(weights, feature)) sum += weights[feature];
  return sum;
}

/** min Σ log(1 + exp(−y w·x)) + Σ w² / 2σ². It is solved for w / σ, in which the prior is the same every way. */
export function fitLogistic(cases: readonly Case[], { varianceOf, least }: LogisticSettings): Weights {
  const names = [...new Set(['', ...cases.flatMap(({ features }) => [...features])])].sort();
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const deviations = names.map((name) => Math.sqrt(name ? varianceOf(name) : BIAS_VARIANCE));
  const rows = cases.map(({ features }) => [0, ...[...features].map((name) => columnOf.get(name)!)]);
  const solution = minimize((point, gradient) => {
    gradient.set(point);
    let loss = point.reduce((sum, value) => sum + value ** 2 / 2, 0);
    rows.forEach((columns, row) => {
      const sign = cases[row].isPositive ? 1 : -1;
      const margin = sign * columns.reduce((sum, column) => sum + point[column] * deviations[column], 0);
      loss += Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));
      const slope = -sign / (1 + Math.exp(margin));
      for (const column of columns) gradient[column] += slope * deviations[column];
    });
    return loss;
  }, new Float64Array(names.length));
  const weights = names.map(
    (name, column) => [name, Number((solution[column] * deviations[column]).toFixed(2))] as const,
  );
  return Object.fromEntries(weights.filter(([name, weight]) => !name || Math.abs(weight) >= least));
}
