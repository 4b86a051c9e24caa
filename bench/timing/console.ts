/** The built console on a folder, and a client of its API. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { MAIN } from '../measure.js';

/** A route's parameters. Those in its path are put there. */
export type Given = Readonly<Record<string, unknown>>;

export interface Client {
  /** Takes a route as in `GET /api/pages/:id`. Gives a JSON answer's value, and reads any other to its end. */
  ask<Answer>(route: string, given?: Given): Promise<Answer>;
  close(): Promise<void>;
}

export async function openConsole(dir: string): Promise<Client> {
  const server = spawn(process.execPath, [MAIN, 'serve', '--dir', dir, '--port', '0']);
  const [announcement] = (await once(createInterface(server.stderr), 'line')) as [string];
  return {
    async ask(route, { id, ...rest } = {}) {
      const [method, path] = route.split(' ');
      const url = new URL(path.replace(':id', String(id)), announcement.split(' ').at(-1));
      const hasBody = method === 'POST' || method === 'PUT';
      if (!hasBody) url.search = new URLSearchParams(rest as Record<string, string>).toString();
      const response = await fetch(url, { method, body: hasBody ? JSON.stringify(rest) : undefined });
      if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
      return response.headers.get('content-type')?.includes('json')
        ? response.json()
        : response.body!.pipeTo(new WritableStream());
    },
    async close() {
      server.kill('SIGINT');
      await once(server, 'exit');
    },
  };
}
