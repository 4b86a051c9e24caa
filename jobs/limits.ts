import { UsageError } from '../schemas/errors.js';

/** The least and most of each numeric option, and whether it is whole. */
const LIMITS = {
  maxPages: [1, Number.MAX_SAFE_INTEGER, true],
  delay: [0, 86_400, false],
  concurrency: [1, 10_000, true],
  timeout: [0.01, 3600, false],
  threads: [1, 256, true],
  maxLag: [1, Number.MAX_SAFE_INTEGER, true],
  latency: [0, 10_000, false],
  limit: [1, 1_000_000, true],
} as const;

/** Refuses a number that cannot be right, before anything is written. */
export function checkLimits(options: { readonly [Name in keyof typeof LIMITS]?: number }): void {
  for (const [name, [least, most, whole]] of Object.entries(LIMITS)) {
    const value = options[name as keyof typeof LIMITS];
    if (
      value === undefined ||
      (value >= least && value <= most && (whole ? Number.isInteger(value) : typeof value === 'number'))
    )
      continue;
    throw new UsageError(`${name} must be a ${whole ? 'whole ' : ''}number from ${least} to ${most}, not ${value}.`);
  }
}
