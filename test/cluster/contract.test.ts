import { runtimeContract } from '../runtime/contract.js';
import { newName } from './crawls.js';
import { servers } from './servers.js';

describe('a crawl on Kafka', () => {
  // The two kinds of index take turns.
  let crawls = 0;
  runtimeContract(() => ({
    kafka: servers.kafka,
    name: newName(),
    partitions: 2,
    index: ++crawls % 2 ? servers.elasticsearch : undefined,
  }));
});
