/** A process's Prometheus metrics and health check, over HTTP. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';
import { DowserError, messageOf, UsageError } from '../schemas/errors.js';
import type { StageMetrics } from '../schemas/metrics.js';

export interface Vitals {
  /** This process's stages, since it started. */
  stages(): readonly StageMetrics[];
  /** The whole crawl's stages, where this process steers it. */
  crawl(): readonly StageMetrics[];
  /** Why the process cannot do its work, if it cannot. */
  trouble(): string | undefined;
}

/** `PORT` or `HOST:PORT`. */
function parseListen(address: string): { host: string; port: number } {
  const [, host = '127.0.0.1', port] = /^(?:\[?(.+?)\]?:)?(\d+)$/.exec(address.trim()) ?? [];
  if (!port || Number(port) > 65_535) throw new UsageError(`--metrics takes PORT or HOST:PORT, not "${address}".`);
  return { host, port: Number(port) };
}

function registryOf(vitals: Vitals): Registry {
  const register = new Registry();
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 100 });
  const series = [
    [Counter, 'pages_total', 'Messages that the stage has taken.', 'stages', 'pages'],
    [Counter, 'bytes_total', 'Their size.', 'stages', 'bytes'],
    [Counter, 'busy_seconds_total', 'The time that batches spent in the stage.', 'stages', 'busySeconds'],
    [Gauge, 'lag', "Messages that the stage's group has yet to commit.", 'crawl', 'lag'],
    [Gauge, 'workers', 'Processes that run the stage.', 'crawl', 'workers'],
  ] as const;
  for (const [Kind, name, help, source, field] of series) {
    const metric: Counter | Gauge = new Kind({
      name: `dowser_stage_${name}`,
      help,
      labelNames: ['stage'],
      registers: [register],
      collect() {
        metric.reset();
        for (const stage of vitals[source]()) if (field in stage) metric.inc({ stage: stage.stage }, stage[field]);
      },
    });
  }
  return register;
}

/** Serves `/metrics` and `/health`. */
export async function serveVitals(address: string, vitals: Vitals): Promise<{ url: string; close(): void }> {
  const registry = registryOf(vitals);
  const server = createServer((request, response) => {
    const answer = (status: number, body: string, type = 'text/plain'): void =>
      void response.writeHead(status, { 'content-type': type }).end(body);
    const [path] = request.url!.split('?');
    if (path === '/metrics') return void registry.metrics().then((text) => answer(200, text, registry.contentType));
    if (path !== '/health') return answer(404, 'Ask for /metrics or /health.\n');
    const trouble = vitals.trouble();
    answer(trouble ? 503 : 200, `${trouble ?? 'ok'}\n`);
  });
  const { host, port } = parseListen(address);
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new DowserError(`Metrics cannot be served at ${address}: ${messageOf(error)}. Choose another --metrics.`);
  });
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
