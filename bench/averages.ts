import { mean } from '../learn/evaluation/metrics.js';

export function median(values: readonly number[]): number {
  const [sorted, middle] = [values.toSorted((a, b) => a - b), (values.length - 1) / 2];
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export const geometricMean = (values: readonly number[]): number => Math.exp(mean(values.map(Math.log)));
