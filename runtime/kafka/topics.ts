/** Making, checking and deleting topics. */
import { DowserError } from '../../schemas/errors.js';
import type { Brokers } from './brokers.js';
import { Connection } from './connection.js';
import { ConfigResourceTypes, type Admin } from './kafkajs.js';
import { byTopic, type Place } from './places.js';

/** A page of 16 MB may grow as its links gain their context. */
export const MAX_MESSAGE_BYTES = 60 * 2 ** 20;
const MAX_BATCH_BYTES = 64 * 2 ** 20;
const SHELF_BATCH_BYTES = 3 * 2 ** 20;
const DAY_MS = 86_400_000;
const MAX_REPLICAS = 3;

/**
 * No message expires, so a crawl may rest for any time. A `queue` is trimmed as it is read. The others keep each key's
 * latest message, and shed a deleted one within a week.
 */
const KINDS = {
  queue: {
    'cleanup.policy': 'delete',
    'retention.ms': -1,
    'retention.bytes': -1,
    'segment.bytes': 2 ** 27,
    'segment.ms': DAY_MS,
  },
  archive: { 'cleanup.policy': 'compact', 'max.compaction.lag.ms': 7 * DAY_MS },
  state: { 'cleanup.policy': 'compact', 'max.compaction.lag.ms': 7 * DAY_MS, 'segment.bytes': 2 ** 27 },
  shelf: { 'cleanup.policy': 'compact', 'max.compaction.lag.ms': 7 * DAY_MS, 'segment.bytes': 2 ** 22 },
} as const;
/** The settings on which an operator's own topic must agree. */
const ESSENTIAL = ['cleanup.policy', 'retention.ms', 'retention.bytes', 'max.message.bytes'];

export interface TopicPlan {
  readonly topic: string;
  readonly kind: keyof typeof KINDS;
  readonly partitions: number;
}

const settingsOf = ({ kind }: TopicPlan): Record<string, string | number> => ({
  ...KINDS[kind],
  'max.message.bytes': kind === 'shelf' ? SHELF_BATCH_BYTES : MAX_BATCH_BYTES,
});

export class Topics {
  readonly #connection: Connection<Admin>;

  constructor(brokers: Brokers) {
    this.#connection = new Connection(brokers, async (kafka) => {
      const admin = kafka.admin();
      await admin.connect();
      return admin;
    });
  }

  list(): Promise<string[]> {
    return this.#connection.ask((admin) => admin.listTopics());
  }

  /** Makes those that are missing, with as many replicas as the cluster allows, and checks the others. */
  async ensure(plans: readonly TopicPlan[]): Promise<void> {
    const existing = new Set(await this.list());
    await this.#check(plans.filter(({ topic }) => existing.has(topic)));
    const missing = plans.filter(({ topic }) => !existing.has(topic));
    if (missing.length === 0) return;
    await this.#connection.ask(async (admin) => {
      const replicationFactor = Math.min(MAX_REPLICAS, (await admin.describeCluster()).brokers.length);
      const topics = missing.map((plan) => ({
        topic: plan.topic,
        numPartitions: plan.partitions,
        replicationFactor,
        configEntries: Object.entries({
          ...settingsOf(plan),
          'min.insync.replicas': Math.max(1, replicationFactor - 1),
        }).map(([name, value]) => ({ name, value: String(value) })),
      }));
      await admin.createTopics({ topics, waitForLeaders: false, timeout: 20_000 });
    });
  }

  /** Deletes the messages before some places. An operator may not allow that, which costs only disk. */
  async trim(places: readonly Place[]): Promise<void> {
    for (const request of byTopic(places, ({ partition, offset }) => ({ partition, offset: String(offset) })))
      await this.#connection.ask(async (admin) => {
        await admin.fetchTopicMetadata({ topics: [request.topic] });
        await admin.deleteTopicRecords(request).catch((error: Error & { retriable?: boolean }) => {
          if (error.retriable !== false) throw error;
        });
      });
  }

  /** Deletes the topics whose names start in some way. Kafka drops the groups' offsets with them. */
  async remove(prefix: string): Promise<void> {
    await this.#connection.ask(async (admin) => {
      const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(prefix));
      if (topics.length > 0) await admin.deleteTopics({ topics, timeout: 20_000 });
    });
  }

  async #check(plans: readonly TopicPlan[]): Promise<void> {
    if (plans.length === 0) return;
    const asked = plans.map(({ topic: name }) => ({ type: ConfigResourceTypes.TOPIC, name, configNames: ESSENTIAL }));
    const { resources } = await this.#connection.ask((admin) =>
      admin.describeConfigs({ resources: asked, includeSynonyms: false }),
    );
    const { topics } = await this.#connection.ask((admin) =>
      admin.fetchTopicMetadata({ topics: plans.map(({ topic }) => topic) }),
    );
    const faults: string[] = [];
    for (const plan of plans) {
      const wanted = settingsOf(plan);
      const count = topics.find(({ name }) => name === plan.topic)!.partitions.length;
      if (count !== plan.partitions) faults.push(`${plan.topic} has ${count} partitions, and needs ${plan.partitions}`);
      for (const { configName: name, configValue: value } of resources.find(
        ({ resourceName }) => resourceName === plan.topic,
      )!.configEntries) {
        const suits =
          name === 'max.message.bytes' ? Number(value) >= Number(wanted[name]) : value === String(wanted[name]);
        if (name in wanted && !suits) faults.push(`${plan.topic} has ${name}=${value}, and needs ${wanted[name]}`);
      }
    }
    if (faults.length > 0)
      throw new DowserError(
        `Topics that were made beforehand would lose or refuse messages. Change them:\n  ${faults.join('\n  ')}`,
      );
  }
}
