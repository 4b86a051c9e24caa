import type { buildConnector } from 'undici';
import type { WatchOptions } from '../../frontier/watch.js';
import { UsageError } from '../../schemas/errors.js';
import { parseNetwork, type Resolver } from '../../web/address-guard.js';
import { checkAccess, type AccessOptions } from './access.js';
import { namesOf, SETTINGS } from './index.js';
import { PRIVATE } from './table.js';
import { checkSteering, type SteeringOptions } from './steering-options.js';

export interface FetchOptions extends SteeringOptions, AccessOptions {
  /** The most pages to fetch in the whole crawl, over all its runs: 10,000 unless given. */
  readonly maxPages?: number;
  /** The least seconds between two requests to one host: 1 unless given. */
  readonly delay?: number;
  /** The most requests in flight: 64 unless given. */
  readonly concurrency?: number;
  /** Private networks, in CIDR notation, that links may lead into. */
  readonly allowNet?: string | readonly string[];
  /** A URL or mail address, sent in the user agent, at which a site's owner can reach you. */
  readonly contact?: string;
  /** The seconds that a server may stay silent: 30 unless given. */
  readonly timeout?: number;
  /** Hosts, with their subdomains, to which a search form or a page's script may POST. */
  readonly postTo?: string | readonly string[];
  /** Whether pages that come as empty shells are built in the browser: true unless given. */
  readonly render?: boolean;
  /** The path of Chromium or Chrome, if it is not in a usual place. */
  readonly browser?: string;
  /** Goes on revisiting pages, each as often as it changes, until it is stopped. */
  readonly watch?: boolean;
  /** Revisits every page once. */
  readonly refresh?: boolean;
  /** The least and most seconds between two visits to a watched page: 15 minutes and 30 days unless given. */
  readonly revisitMin?: number;
  readonly revisitMax?: number;
  /** Looks up a host's addresses, in place of the system. */
  readonly resolve?: Resolver;
  /** @internal Opens connections, in place of the address guard. */
  readonly connect?: buildConnector.connector;
}

/** The options that are secret, or mean something only on one machine. They are never stored or sent to a worker. */
export const LOCAL_OPTIONS = [...namesOf(PRIVATE), 'resolve', 'connect'] as const;

export const DEFAULT_MAX_PAGES = SETTINGS.maxPages.default;

/** How a run that began at some time watches its pages, if it does. */
export function watchOptionsOf(options: FetchOptions, startedAt: number): WatchOptions | undefined {
  const { watch = false, refresh = false, revisitMin: min, revisitMax: max } = options;
  const least = min ?? Math.min(SETTINGS.revisitMin.default, max ?? Infinity);
  const most = max ?? Math.max(SETTINGS.revisitMax.default, least);
  if (!(least >= 0.01 && least <= most && Number.isFinite(most)))
    throw new UsageError(`revisitMin must be from 0.01 seconds to revisitMax, but they are ${least} and ${most}.`);
  if (!watch && !refresh) return undefined;
  const refreshBefore = refresh ? Math.floor(startedAt) : undefined;
  return { isEndless: watch, refreshBefore, leastMs: least * 1000, mostMs: most * 1000 };
}

/** Refuses options that cannot be right, before anything is written. */
export async function checkFetching(options: FetchOptions, seeds: readonly string[] = []): Promise<void> {
  [options.allowNet ?? []].flat().forEach(parseNetwork);
  watchOptionsOf(options, 0);
  await checkAccess(options, seeds);
  await checkSteering(options);
}
