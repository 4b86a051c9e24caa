import type { Kind } from './kinds.js';

/** All that is known of a setting. Its flag, its key in a file and its place in the JSON Schema follow from this. */
export interface Setting<Value = unknown> {
  readonly kind: Kind<Value>;
  readonly help: string;
  /** Whether it takes a list, for which its flag is repeated. */
  readonly many?: boolean;
  /** What a crawl takes if it is not given. */
  readonly default?: string | number | boolean;
  /** What `false` does, for a setting that is no switch. */
  readonly off?: string;
  /** An environment variable that gives it to a command. */
  readonly env?: string;
  /** Whether it is kept in the crawl's folder, for the console to go on with. */
  readonly remembered?: boolean;
  /** Whether it travels through Kafka to the workers. */
  readonly shared?: boolean;
}

export type Group = Readonly<Record<string, Setting>>;

/** Settings on how a crawl goes. They are remembered and shared, unless one says otherwise. */
export const crawlWide = <const Settings extends Group>(settings: Settings): Settings =>
  Object.fromEntries(
    Object.entries(settings).map(([name, setting]) => [name, { remembered: true, shared: true, ...setting }]),
  ) as Group as Settings;

/** `maxPages` is `max-pages`. */
export const flagName = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
