export interface StageMetrics {
  readonly stage: string;
  readonly pages: number;
  /** The size, as fetched, of the pages that passed. */
  readonly bytes: number;
  /** Over the whole run. */
  readonly pagesPerSecond: number;
  readonly bytesPerSecond: number;
  /** The time that batches spent in the stage, summed over its copies. */
  readonly busySeconds: number;
  /** How long a batch takes in the stage. */
  readonly latencyMs: { readonly median: number; readonly p95: number };
  /** The pages waiting for the stage or in it. */
  readonly queueDepth: number;
  /** On Kafka: the messages that the stage's group has yet to commit, and how many processes are in that group. */
  readonly lag?: number;
  readonly workers?: number;
}
