import type { Command } from 'commander';
import { integerIn, repeated } from './options.js';

/** Which crawl, on which Kafka. */
export const withClusterAddress = (command: Command): Command =>
  command
    .option('--kafka <brokers>', 'the Kafka that the crawl is on, as host:port,host:port')
    .option('--name <name>', "the crawl's name on Kafka");

export const withMetricsOption = (command: Command): Command =>
  command.option(
    '--metrics <address>',
    'on Kafka: serve /metrics and /health at PORT or HOST:PORT (default: a free port)',
  );

/** For the commands that can begin a crawl on Kafka. */
export const withClusterOptions = (command: Command): Command =>
  withMetricsOption(withClusterAddress(command))
    .option('--stages <names>', 'on Kafka: the stages to run in this process, "all" or "none" (default: all)', repeated)
    .option('--partitions <n>', 'on Kafka: the most processes that can share a stage (default: 12)', integerIn(1))
    .option('--pin <site=group>', 'on Kafka: leave a site to a named group of fetchers; may be repeated', repeated)
    .option('--max-lag <n>', 'on Kafka: hold fetching while the stages lag by more (default: 20000)', integerIn(1));
