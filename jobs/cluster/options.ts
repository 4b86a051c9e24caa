import { domainToASCII } from 'node:url';
import { checkName, MAX_PARTITIONS, type Division } from '../../runtime/kafka/layout.js';
import { UsageError } from '../../schemas/errors.js';
import { SETTINGS } from '../settings/index.js';

/** Which crawl, on which Kafka. A crawl's folder remembers both. */
export interface ClusterAddress {
  /** Brokers, as `host:port`. */
  readonly kafka?: string | readonly string[];
  /** The crawl's name, by which workers find it. A new crawl that is given none is named for its folder. */
  readonly name?: string;
}

export interface ProcessOptions {
  /** Where to serve `/metrics` and `/health`, as `PORT` or `HOST:PORT`: a free port on loopback unless given. */
  readonly metrics?: string;
  /** Told where those are, and what the process is waiting for. */
  readonly onNews?: (news: string) => void;
}

export interface ClusterOptions extends ClusterAddress, ProcessOptions {
  /** The stages that this process runs itself: `all` (unless given), `none`, or their names. */
  readonly stages?: string | readonly string[];
  /** The most processes that can share a stage: 12 unless given. It is fixed when the crawl begins, as are the pins. */
  readonly partitions?: number;
  /** `SITE=GROUP`: only that group of fetchers asks the site and the hosts under it. */
  readonly pin?: string | readonly string[];
  /** Fetching waits while the stages have more messages than this to work through: 20,000 unless given. */
  readonly maxLag?: number;
}

/** Names that may be repeated, or separated by commas. */
export const listOf = (given: string | readonly string[]): string[] =>
  [given].flat().flatMap((list) =>
    list
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  );

function parsePin(pin: string): [site: string, group: string] {
  const [, typed = '', group] = /^(?:https?:\/\/)?(?:\*?\.)?([^=/:]+)(?::\d+)?\/?=(.+)$/.exec(pin) ?? [];
  const site = domainToASCII(typed).replace(/^www\.|\.$/g, '');
  if (!site) throw new UsageError(`--pin takes SITE=GROUP, such as example.org=europe, not "${pin}".`);
  return [site, checkName(group, 'a group of fetchers')];
}

/** As much of a division as the options give. */
export function divisionIn({ partitions, pin }: ClusterOptions): Partial<Division> {
  const pins =
    pin === undefined
      ? []
      : listOf([pin].flat().map((one) => one.replace(/\s*=\s*/g, '=')))
          .map(parsePin)
          .sort();
  const twice = pins.find(([site, group], at) => site === pins[at + 1]?.[0] && group !== pins[at + 1][1]);
  if (twice) throw new UsageError(`${twice[0]} is pinned to two groups. Choose one.`);
  const most = Math.floor(MAX_PARTITIONS / (1 + new Set(pins.map(([, group]) => group)).size));
  const count = partitions ?? SETTINGS.partitions.default;
  if (!Number.isInteger(count) || count < 1 || count > most)
    throw new UsageError(`partitions must be a whole number from 1 to ${most}, not ${count}.`);
  return { partitions, pins: pins.length > 0 ? Object.fromEntries(pins) : undefined };
}
