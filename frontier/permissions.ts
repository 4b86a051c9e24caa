import { decodeText } from '../page/decode.js';
import { isOutcome, type Fetched, type Outcome } from '../schemas/topics.js';
import type { FrontierStore } from '../store/frontier-store.js';
import { payloadOf, statusOf } from '../web/message.js';
import { MAX_ROBOTS_BYTES, RobotsRules } from '../web/robots.js';

export type Refusal = Omit<Outcome, 'visit'>;

/** An origin's rules, or why none of its pages may be fetched. */
export type Permission = { readonly expiresAt: number } & (
  { readonly rules: RobotsRules } | { readonly refusal: Refusal }
);

const RULES_LAST_MS = 24 * 3600_000;
const REFUSAL_LASTS_MS = 10 * 60_000;
/** Parsed rules are kept in memory until their files add up to this. */
const CACHED_BYTES = 8 * 2 ** 20;

/** RFC 9309: a robots.txt that is not there allows everything, and one that cannot be reached allows nothing. */
function textOf(fetched: Fetched): string | Refusal {
  const unreachable = (cause: string): Refusal => ({ reason: 'unreachable', detail: `robots.txt: ${cause}` });
  if (isOutcome(fetched))
    return fetched.reason === 'unreachable'
      ? unreachable(fetched.detail)
      : { reason: fetched.reason, detail: fetched.detail };
  const status = statusOf(fetched.head);
  if (status === 429 || status >= 500) return unreachable(`HTTP ${status}`);
  try {
    return status < 300 && fetched.body.length > 0
      ? decodeText(payloadOf(fetched).subarray(0, MAX_ROBOTS_BYTES)).replaceAll('\0', '')
      : '';
  } catch {
    return unreachable('it cannot be decompressed');
  }
}

/** What each origin's robots.txt permits. */
export class Permissions {
  readonly #cache = new Map<string, Permission>();
  #cachedBytes = 0;

  constructor(private readonly store: FrontierStore) {}

  /** Nothing, if robots.txt has yet to be fetched, or must be fetched again. */
  of(origin: string, now: number): Permission | undefined {
    const stored = this.#cache.has(origin) ? undefined : this.store.robots(origin);
    const permission = stored ? this.#keep(origin, stored.text, stored.expiresAt) : this.#cache.get(origin);
    return permission && permission.expiresAt > now ? permission : undefined;
  }

  /** Takes the last answer to a request for an origin's robots.txt. */
  learn(origin: string, fetched: Fetched, now: number): void {
    const answer = textOf(fetched);
    const expiresAt = Math.round(now) + (typeof answer === 'string' ? RULES_LAST_MS : REFUSAL_LASTS_MS);
    if (typeof answer === 'string') this.store.saveRobots(origin, expiresAt, answer);
    this.#keep(origin, answer, expiresAt);
  }

  #keep(origin: string, answer: string | Refusal, expiresAt: number): Permission {
    const permission =
      typeof answer === 'string' ? { expiresAt, rules: new RobotsRules(answer) } : { expiresAt, refusal: answer };
    if (this.#cachedBytes > CACHED_BYTES) {
      this.#cache.clear();
      this.#cachedBytes = 0;
    }
    this.#cachedBytes += 128 + (typeof answer === 'string' ? answer.length : 0);
    this.#cache.set(origin, permission);
    return permission;
  }
}
