import { UsageError } from '../schemas/errors.js';
import { isCrawlFolder, readManifest } from '../store/folder.js';
import type { ClusterOptions } from './cluster/options.js';

const KAFKA_ONLY = ['name', 'stages', 'partitions', 'pin', 'maxLag', 'metrics'] as const;

/** Whether a job runs on Kafka, because it is asked to or its folder's crawl does. */
export function isOnKafka(dir: string | undefined, options: ClusterOptions): boolean {
  if (options.kafka !== undefined || (dir && isCrawlFolder(dir) && readManifest(dir).cluster)) return true;
  const stray = KAFKA_ONLY.find((name) => options[name] !== undefined);
  if (stray) throw new UsageError(`--${stray.replace('maxLag', 'max-lag')} needs --kafka.`);
  return false;
}
