import { mean } from '../learn/evaluation/metrics.js';

/** The least value that this share of the values does not exceed. */
export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

export function median(values: readonly number[]): number {
  const [sorted, middle] = [values.toSorted((a, b) => a - b), (values.length - 1) / 2];
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export const geometricMean = (values: readonly number[]): number => Math.exp(mean(values.map(Math.log)));
