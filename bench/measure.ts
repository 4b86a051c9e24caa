/** Runs a command, and tells what it cost. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** The built command line of this checkout. */
export const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
export const DOWSER = `${quoted(process.execPath)} ${quoted(MAIN)}`;

/** The options with which a crawl runs at full speed on loopback. */
export const ON_LOOPBACK = '--delay 0 --allow-net 127.0.0.0/8';

/** Milliseconds, on a clock that processes share. */
export const now = (): number => performance.timeOrigin + performance.now();

export interface Cost {
  /** From the start to the exit. */
  readonly seconds: number;
  readonly exitedAt: number;
  /** Of all its threads and processes, the kernel's share included. */
  readonly cpuSeconds: number;
  /** The peak resident memory of its largest process. */
  readonly megabytes: number;
}

/** Runs a shell command under GNU time. Its output is dropped, and its messages are kept for an error unless `isLoud`. */
export async function measure(command: string, cwd: string, isLoud = false): Promise<Cost> {
  const startedAt = now();
  const child = spawn('time', ['--format=%U %S %M', 'bash', '-c', `exec 2>&3 3>&-; ${command}`], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe', isLoud ? 2 : 'pipe'],
  });
  const [usage, messages] = [child.stdio[2], child.stdio[3]].map(async (from) => (from ? text(from as Readable) : ''));
  const [status] = await once(child, 'exit');
  const exitedAt = now();
  if (status !== 0) throw new Error(`This failed in ${cwd}: ${command}\n${(await messages).slice(-2000)}`);
  const [user, system, kilobytes] = (await usage).split(' ').map(Number);
  return { seconds: (exitedAt - startedAt) / 1000, exitedAt, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}
