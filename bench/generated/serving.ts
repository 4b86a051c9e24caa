/** Serves a generated web, and writes what a crawl of it starts from. It needs Linux, where all of 127.0.0.0/8 is loopback. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Pages, subjectOf } from './pages.js';
import { SUBJECTS } from './prose.js';
import type { Log, Share } from './server.js';
import { addressOf, WEBS, type Web } from './webs.js';

/** Each host takes a socket, and a process may hold only so many. */
const HOSTS_A_PROCESS = 15_000;

export interface Served {
  readonly seeds: readonly string[];
  /** What was served since the last call. */
  takeLog(): Promise<Log>;
  close(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, addressOf(0));
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function serve(web: Web, givenPort?: number): Promise<Served> {
  const port = givenPort ?? (await freePort());
  const servers = Array.from({ length: Math.ceil(web.hosts / HOSTS_A_PROCESS) }, (_, at) => {
    const firstHost = at * HOSTS_A_PROCESS;
    const share: Share = { web, port, firstHost, endHost: Math.min(web.hosts, firstHost + HOSTS_A_PROCESS) };
    return fork(new URL('server.ts', import.meta.url), [JSON.stringify(share)], { serialization: 'advanced' }).on(
      'exit',
      (status) => {
        if (status) throw new Error(`The web on port ${port} could not be served.`);
      },
    );
  });
  const replies = <T>(): Promise<T[]> => Promise.all(servers.map(async (server) => (await once(server, 'message'))[0]));
  await replies();
  return {
    seeds: Array.from({ length: web.seeds }, (_, host) => `http://${addressOf(host)}:${port}/`),
    async takeLog() {
      for (const server of servers) server.send('log');
      const logs = await replies<Log>();
      return {
        firstRequestAt: Math.min(...logs.map((log) => log.firstRequestAt)),
        times: logs.flatMap((log) => log.times).sort((a, b) => a - b),
        bytes: logs.reduce((sum, log) => sum + log.bytes, 0),
      };
    },
    async close() {
      for (const server of servers) server.disconnect();
      await Promise.all(servers.map((server) => once(server, 'exit')));
    },
  };
}

/** Writes pages like a web's into a folder, with a subfolder a label. The first subject is `relevant`. */
export function writeExamples(dir: string, count: number, web: Web = WEBS.usual): void {
  const pages = new Pages(web, 80);
  for (let example = 0; example < count; example++) {
    const host = example % (10 * SUBJECTS);
    const folder = join(dir, subjectOf(host) === 0 ? 'relevant' : 'other');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${example}.${web.format}`), pages.bodyOf(host, web.pages * 3 + example));
  }
}
