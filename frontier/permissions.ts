import type { FrontierStore } from '../store/frontier-store.js';
import { RobotsRules } from '../web/robots.js';
import { hostOf, pathOf } from '../web/url.js';
import type { Refusal } from './ticket.js';

/** An origin's rules, or why none of its pages may be fetched. */
export type Permission = { readonly expiresAt: number } & (
  { readonly rules: RobotsRules } | { readonly refusal: Refusal }
);

const RULES_LAST_MS = 24 * 3600_000;
const REFUSAL_LASTS_MS = 10 * 60_000;
/** A site that asks for a longer Crawl-delay is left alone. */
const MAX_CRAWL_DELAY_MS = 5 * 60_000;
/** Parsed rules are kept in memory until their files add up to this. */
const CACHED_BYTES = 8 * 2 ** 20;

/** Why a permission does not cover a URL, if it does not. */
export function refusalUnder(permission: Permission, url: string): Refusal | undefined {
  if ('refusal' in permission) return permission.refusal;
  const { rules } = permission;
  if (rules.delayMs > MAX_CRAWL_DELAY_MS)
    return { reason: 'disallowed', detail: `Crawl-delay: ${rules.delayMs / 1000}` };
  return rules.allows(pathOf(url)) ? undefined : { reason: 'disallowed', detail: 'robots.txt' };
}

/** What each origin's robots.txt permits. */
export class Permissions {
  readonly #cache = new Map<string, Permission>();
  #cachedBytes = 0;

  /** What it learns of a host that is another frontier's is not stored. */
  constructor(
    private readonly store: FrontierStore,
    private readonly owns: (host: string) => boolean,
  ) {}

  /** Nothing, if robots.txt has yet to be fetched, or must be fetched again. */
  of(origin: string, now: number): Permission | undefined {
    const stored = this.#cache.has(origin) ? undefined : this.store.robots(origin);
    const permission = stored ? this.#keep(origin, stored.text, stored.expiresAt) : this.#cache.get(origin);
    return permission && permission.expiresAt > now ? permission : undefined;
  }

  /** Takes the text of an origin's robots.txt, or why there is none to go by. */
  learn(origin: string, answer: string | Refusal, now: number): void {
    const expiresAt = Math.round(now) + (typeof answer === 'string' ? RULES_LAST_MS : REFUSAL_LASTS_MS);
    if (typeof answer === 'string' && this.owns(hostOf(`${origin}/`))) this.store.saveRobots(origin, expiresAt, answer);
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
