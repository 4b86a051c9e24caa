/**
 * The modules that this user has agreed to run. A crawl's folder or topics may be someone else's, so that one of them
 * names a module is no reason to run it.
 */
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

const HEADER = '# The modules that Dowser may run, a path a line. Version 1.\n';
const KEY = 'dowser:trusted';

const listPath = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'dowser', 'trusted');

const kept = (): string[] => (existsSync(listPath()) ? readFileSync(listPath(), 'utf8').split(/\r?\n/) : []);
const allowed = (): string[] => (getEnvironmentData(KEY) as string[] | undefined) ?? [];

export const isTrusted = (path: string): boolean => allowed().includes(path) || kept().includes(path);

/** Threads that start from now on know it too. */
export function allowInThisProcess(path: string): void {
  setEnvironmentData(KEY, [...new Set([...allowed(), path])]);
}

export function keepTrust(path: string): void {
  const lines = kept();
  if (lines.includes(path)) return;
  mkdirSync(dirname(listPath()), { recursive: true, mode: 0o700 });
  // An editor may have left the last line without its end.
  appendFileSync(listPath(), `${lines.length === 0 ? HEADER : lines.at(-1) ? '\n' : ''}${path}\n`);
}
