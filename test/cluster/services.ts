import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** The ports that each server takes, counted from its first. */
const PORTS = { kafka: [0, 1, 2], elasticsearch: [0, 100] };

type Service = keyof typeof PORTS;

async function isFree(port: number) {
  const server = createServer().listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => once(server.close(), 'close').then(() => true),
    () => false,
  );
}

/** Below the ports that the system gives to clients, so that none is taken while a server restarts. */
async function freePort(name: Service): Promise<number> {
  const port = randomInt(20_000, 30_000);
  return (await Promise.all(PORTS[name].map((step) => isFree(port + step)))).every(Boolean) ? port : freePort(name);
}

/** Where a server keeps its data, log and certificate. */
export const serviceFolder = (name: Service, port: number) =>
  join(process.env.DOWSER_SERVICES ?? join(tmpdir(), 'dowser-services'), `${name}-${port}`);

/** Starts an empty server from services/, on ports of its own. Its data outlives `stop`, but not `remove`. */
export async function startService(name: Service, environment = {}) {
  const port = await freePort(name);
  const script = fileURLToPath(new URL(`../../services/${name}`, import.meta.url));
  const run = async (action: string) =>
    (await promisify(execFile)(script, [action, String(port)], { env: { ...process.env, ...environment } })).stdout;
  const folder = serviceFolder(name, port);
  return {
    address: (await run('start')).trim(),
    port,
    folder,
    start: () => run('start'),
    stop: () => run('stop'),
    remove: () => run('stop').then(() => rmSync(folder, { recursive: true, force: true })),
  };
}
