import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { buildConnector } from 'undici';
import type { Response } from '../../schemas/topics.js';
import type { CrawlOptions } from '../crawl.js';

/** Every connection goes to the benchmark's server, whatever its host, so nothing leaves the machine. */
export function connectorTo(port: number): buildConnector.connector {
  const connect = buildConnector({});
  return (_, done) => connect({ hostname: '127.0.0.1', protocol: 'http:', port: String(port) }, done);
}

export const PLAIN_FETCHING = { delay: 0, render: false, forms: false, sitemaps: false };

/** The options of a crawl that fetches each of the pages, and finds them all relevant. */
export const wholeCrawlOf = (pages: readonly Response[], model: string, port: number): Omit<CrawlOptions, 'dir'> => ({
  ...PLAIN_FETCHING,
  seeds: pages.map(({ visit }) => visit.url),
  model,
  minRelevance: 0,
  maxPages: pages.length,
  connect: connectorTo(port),
});

/** Runs a job while a thread serves some pages, each after a wait. */
export async function serving<T>(
  pages: readonly Response[],
  latencyMs: number,
  job: (port: number) => Promise<T>,
): Promise<T> {
  const server = new Worker(new URL(import.meta.resolve('./server.js')), { workerData: { pages, latencyMs } });
  try {
    const [port] = (await once(server, 'message')) as [number];
    return await job(port);
  } finally {
    await server.terminate();
  }
}
