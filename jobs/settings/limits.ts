import { UsageError } from '../../schemas/errors.js';
import { didYouMean, nearest } from '../../schemas/suggest.js';
import { HOOKS, namesOf, settingOf, SETTINGS } from './index.js';
import { decimal, whole, type Kind } from './kinds.js';

/** Of the jobs that are no crawl. */
const OTHERS: Readonly<Record<string, Kind>> = { latency: decimal('ms', 0, 10_000), limit: whole(1, 1_000_000) };

/** Refuses a number or a choice that cannot be right, before anything is written. */
export function checkLimits(options: object): void {
  for (const [name, value] of Object.entries(options) as [string, string | number | undefined][]) {
    const kind = Object.hasOwn(OTHERS, name) ? OTHERS[name] : settingOf(name)?.kind;
    if (value === undefined || !kind?.isBounded || kind.read(String(value)) === value) continue;
    const shown = typeof value === 'string' ? `"${value}"` : value;
    throw new UsageError(
      `${name} must be ${kind.expected}, not ${shown}.${didYouMean(String(value), kind.names ?? [])}`,
    );
  }
}

/** Refuses an option of a crawl whose name is nearly that of a setting. A program may pass others of its own. */
export function checkSpelling(options: object): void {
  for (const name of Object.keys(options)) {
    const meant = settingOf(name) || HOOKS.some((hook) => hook === name) ? undefined : nearest(name, namesOf(SETTINGS));
    if (meant) throw new UsageError(`A crawl has no option "${name}". Did you mean "${meant}"?`);
  }
}
