/** The names of one crawl's topics and groups, and which partition a message belongs in. */
import { crc32 } from 'node:zlib';
import { UsageError } from '../../schemas/errors.js';
import type { Visit } from '../../schemas/topics.js';
import { range, type Place } from './places.js';
import type { TopicPlan } from './topics.js';

export const DEFAULT_GROUP = 'default';
export const MAX_PARTITIONS = 4096;

/** How a crawl is divided. It is fixed when the crawl begins, as it decides where each host's state is. */
export interface Division {
  /** For each group of fetchers. */
  readonly partitions: number;
  /** The group that fetches each pinned site, and the hosts under it. */
  readonly pins: Readonly<Record<string, string>>;
}

/** Kafka takes a dot and an underscore for the same, so a name has neither. */
export function checkName(name: string, of: string): string {
  if (/^[a-z\d][a-z\d-]{0,63}$/i.test(name)) return name;
  throw new UsageError(`The name of ${of} may have up to 64 letters, digits and hyphens, so "${name}" will not do.`);
}

export const prefixOf = (crawl: string): string => `dowser.${crawl}.`;
export const controlTopicOf = (crawl: string): string => `${prefixOf(crawl)}control`;
export const crawlsAmong = (topics: readonly string[]): string[] =>
  topics.flatMap((topic) => /^dowser\.([^.]+)\.control$/.exec(topic)?.[1] ?? []).sort();

/** Unique to a visit, so that compaction removes only repeats and what was deleted. */
export const captureKey = ({ fetchedAt, url }: Visit): string => `${fetchedAt} ${url}`;
export const urlInCaptureKey = (key: Buffer | null): string => String(key).replace(/^\d+ /, '');

/** A visit's position in a capture that is a topic. */
export const positionOf = ({ partition, offset }: Place): number => offset * MAX_PARTITIONS + partition;

export class Layout {
  readonly fetcherGroups: readonly string[];
  /** Of every topic that has more than one. Each group of fetchers has a stretch of them. */
  readonly partitions: readonly number[];
  readonly capture: string;
  /** URLs on their way to the frontier that owns them. */
  readonly wants: string;
  readonly changelog: string;
  readonly deadLetters: string;
  readonly reports: string;
  readonly steeringGroup: string;
  readonly #pins: ReadonlyMap<string, string>;

  constructor(
    readonly name: string,
    readonly division: Division,
  ) {
    this.#pins = new Map(Object.entries(division.pins));
    this.fetcherGroups = [...new Set([DEFAULT_GROUP, ...[...this.#pins.values()].sort()])];
    this.partitions = range(division.partitions * this.fetcherGroups.length);
    const prefix = prefixOf(name);
    this.capture = `${prefix}capture`;
    this.wants = `${prefix}wants`;
    this.changelog = `${prefix}changelog`;
    this.deadLetters = `${prefix}dead-letters`;
    this.reports = `${prefix}reports`;
    this.steeringGroup = `${prefix}steer`;
  }

  /** The topics that belong to no one generation. */
  get plans(): TopicPlan[] {
    const { length: partitions } = this.partitions;
    return [
      { topic: this.capture, kind: 'archive', partitions },
      { topic: this.wants, kind: 'queue', partitions },
      { topic: this.changelog, kind: 'state', partitions },
      { topic: this.deadLetters, kind: 'state', partitions: 1 },
      { topic: this.reports, kind: 'shelf', partitions: 1 },
    ];
  }

  /** Both the topic that a generation's stage reads, and the group that reads it. */
  stage(generation: number, name: string): string {
    return `${prefixOf(this.name)}g${generation}.${name}`;
  }

  consumerGroupOf(fetchers: string): string {
    return `${prefixOf(this.name)}fetch.${fetchers}`;
  }

  partitionsOfGroup(fetchers: string): number[] {
    const { partitions } = this.division;
    return range(partitions, partitions * this.fetcherGroups.indexOf(fetchers));
  }

  /** A host goes with its `www.`, as one so often redirects to the other. */
  partitionOfHost(host: string): number {
    const { partitions } = this.division;
    const site = host.replace(/^www\./, '');
    return partitions * this.fetcherGroups.indexOf(this.#groupOf(site)) + (crc32(site) % partitions);
  }

  partitionOfVisit(id: string): number {
    return crc32(id) % this.partitions.length;
  }

  placeAt(position: number): Place {
    return { topic: this.capture, partition: position % MAX_PARTITIONS, offset: Math.floor(position / MAX_PARTITIONS) };
  }

  /** The longest pin that a host ends in decides. */
  #groupOf(host: string): string {
    const dot = this.#pins.size > 0 ? host.indexOf('.') : -1;
    return this.#pins.get(host) ?? (dot < 0 ? DEFAULT_GROUP : this.#groupOf(host.slice(dot + 1)));
  }
}
