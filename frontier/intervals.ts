/** How long a watched page is left alone. */
import { isOutcome, type Outcome, type Scored } from '../schemas/topics.js';

export interface Intervals {
  readonly leastMs: number;
  readonly mostMs: number;
}

/** These balance when a change is found at 37% of visits, which is at about half the time between a page's changes. */
const AFTER_A_CHANGE = 0.5;
const AFTER_NONE = 1.5;
const OFF_TOPIC_START = 8;

/** Seeds, lists and relevant pages are where news is expected. */
export function firstInterval(item: Scored | Outcome, isSeed: boolean, { leastMs, mostMs }: Intervals): number {
  const matters = isSeed || (!isOutcome(item) && ['relevant', 'listing'].includes(item.judgement.verdict));
  return Math.min(mostMs, matters ? leastMs : OFF_TOPIC_START * leastMs);
}

/** `gist` is that of the page's last copy, if known. A failure, or a shell that has yet to be rendered, tells nothing. */
export function nextInterval(
  intervalMs: number,
  item: Scored | Outcome,
  gist: number | undefined,
  { leastMs, mostMs }: Intervals,
): number {
  let factor = 1;
  if (isOutcome(item)) {
    if (item.reason === 'unchanged' || item.reason === 'redirected' || /^HTTP (404|410)/.test(item.detail))
      factor = AFTER_NONE;
  } else if (item.judgement.verdict !== 'shell' && gist) factor = item.gist === gist ? AFTER_NONE : AFTER_A_CHANGE;
  return Math.round(Math.min(mostMs, Math.max(leastMs, factor * intervalMs)));
}
