import { UsageError } from '../../schemas/errors.js';
import { isCrawlFolder, readManifest } from '../../store/folder.js';
import type { ClusterOptions } from '../cluster/options.js';
import { namesOf } from './index.js';
import { flagName } from './setting.js';
import { CLUSTER } from './table.js';

/** Whether a job runs on Kafka, because it is asked to or its folder's crawl does. */
export function isOnKafka(dir: string | undefined, options: ClusterOptions): boolean {
  if (options.kafka !== undefined || (dir && isCrawlFolder(dir) && readManifest(dir).cluster)) return true;
  const stray = namesOf(CLUSTER).find((name) => options[name] !== undefined);
  if (stray) throw new UsageError(`--${flagName(stray)} needs --kafka.`);
  return false;
}
