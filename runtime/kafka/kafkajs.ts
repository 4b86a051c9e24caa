/**
 * kafkajs's clients, set up as Dowser needs them. Its consumer can neither be told which partitions to read nor finish
 * its work before a rebalance, so `reader.ts` and `group.ts` send the requests beneath it themselves.
 */
import { createRequire } from 'node:module';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import kafkajs, { type Cluster, type Kafka, type KafkaConfig } from 'kafkajs';
import { compressFrameSync, decompressFrameSync } from 'lz4-napi';

export type { Admin, Cluster, Kafka, Producer } from 'kafkajs';
export const { AssignerProtocol, CompressionTypes, ConfigResourceTypes } = kafkajs;

kafkajs.CompressionCodecs[CompressionTypes.LZ4] = () => ({
  compress: ({ buffer }: { buffer: Buffer }) => compressFrameSync(buffer),
  decompress: decompressFrameSync,
});

// Left alone, each idle connection sets a timer a thousand times a second.
const { prototype: queue } = createRequire(import.meta.url)('kafkajs/src/network/requestQueue') as {
  prototype: { pending: unknown[]; scheduleCheckPendingRequests: () => void };
};
const schedule = queue.scheduleCheckPendingRequests;
queue.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) schedule.call(this);
};

/** A client that tries nothing twice and logs nothing, and whose sockets are cut when `closed` aborts. */
export function kafkaAt(broker: string, security: Pick<KafkaConfig, 'ssl' | 'sasl'>, closed: AbortSignal): Kafka {
  return new kafkajs.Kafka({
    ...security,
    brokers: [broker],
    clientId: 'dowser',
    logLevel: kafkajs.logLevel.NOTHING,
    retry: { retries: 0 },
    connectionTimeout: 8000,
    socketFactory({ host, port, ssl, onConnect }): Socket {
      const socket = ssl
        ? connectSecurely({ host, port, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
        : connect({ host, port }, onConnect);
      const cut = (): void => void socket.destroy(new Error('closed'));
      if (closed.aborted) setImmediate(cut);
      closed.addEventListener('abort', cut);
      return socket.setNoDelay().setKeepAlive(true, 60_000);
    },
  });
}

/** The layer that knows the brokers and sends them requests. kafkajs hands it out only to a consumer's assigners. */
export function clusterOf(kafka: Kafka): Cluster {
  let found!: Cluster;
  kafka.consumer({
    groupId: 'unused',
    allowAutoTopicCreation: false,
    readUncommitted: true,
    partitionAssigners: [
      (given) => kafkajs.PartitionAssigners.roundRobin({ ...given, cluster: (found = given.cluster) }),
    ],
  });
  return found;
}

export interface KafkaFailure extends Error {
  /** The protocol's name for a broker's refusal. */
  readonly type?: string;
  readonly retriable?: boolean;
  readonly errors?: readonly KafkaFailure[];
}

/** kafkajs wraps an error at each layer that it passes. */
export function rootOf(error: unknown): KafkaFailure {
  const { type, cause, errors } = error as KafkaFailure;
  const inner = type ? undefined : (errors?.[0] ?? cause);
  return inner instanceof Error ? rootOf(inner) : (error as KafkaFailure);
}
