/**
 * The modules that this user has agreed to run, and the servers that may have their login. A crawl's folder or topics may
 * be someone else's, so what they name is not thereby trusted.
 */
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

const HEADER = '# The modules that Dowser may run, and the servers that it may log in to, one a line. Version 1.\n';
const KEY = 'dowser:trusted';

const listPath = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'dowser', 'trusted');

const kept = (): string[] => (existsSync(listPath()) ? readFileSync(listPath(), 'utf8').split(/\r?\n/) : []);
const allowed = (): string[] => (getEnvironmentData(KEY) as string[] | undefined) ?? [];

export const isTrusted = (entry: string): boolean => allowed().includes(entry) || kept().includes(entry);

export function keepTrust(entry: string): void {
  const lines = kept();
  if (lines.includes(entry)) return;
  mkdirSync(dirname(listPath()), { recursive: true, mode: 0o700 });
  // An editor may have left the last line without its end.
  appendFileSync(listPath(), `${lines.length === 0 ? HEADER : lines.at(-1) ? '\n' : ''}${entry}\n`);
}

/** Trusts what the user has just named: in this process, in threads that start from now on, and in later runs. */
export function agreeTo(entry: string): void {
  setEnvironmentData(KEY, [...new Set([...allowed(), entry])]);
  try {
    keepTrust(entry);
  } catch {
    // With no home to write in, each run must name it.
  }
}
