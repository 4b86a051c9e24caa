import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts a program. `done` gives its exit status and what it printed. */
export function launch(program: string, words: string[]) {
  const child = spawn(program, words);
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
  const done = once(child, 'close').then(([status]) => ({
    status,
    ...printed,
    get lines() {
      return printed.stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  }));
  return { child, done };
}

/** The built command line, as users run it. */
export const start = (...words: string[]) => launch(process.execPath, [MAIN, ...words]);
export const dowser = (...words: string[]) => start(...words).done;

export async function until(holds: () => unknown) {
  while (!holds()) await new Promise((wake) => setTimeout(wake, 5));
}
