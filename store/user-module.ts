/** Loading a user's own code: a classifier, a link scorer or a stage. */
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { DowserError, messageOf, UsageError } from '../schemas/errors.js';
import { agreeTo, isTrusted } from './trust.js';

export const isModule = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** `given` is a path, or a `file:` URL such as `import.meta.resolve` gives. */
export const modulePath = (given: string): string => (/^file:/i.test(given) ? fileURLToPath(given) : resolve(given));

/** Gives the path of a module that the user has just named, and so has agreed to run, now and later. */
export function trusted(given: string): string {
  const path = modulePath(given);
  if (!existsSync(path)) throw new UsageError(`${path} does not exist.`);
  if (existsSync(process.argv[1] ?? '') && realpathSync(path) === realpathSync(process.argv[1]))
    throw new UsageError(`${path} is the running program, and each thread would run it again. Use a file of its own.`);
  agreeTo(path);
  return path;
}

/** Node 20 cannot run TypeScript, and the loader of the user's program does not reach its threads. */
async function load(path: string): Promise<unknown> {
  if (!/ts$/i.test(path)) return import(pathToFileURL(path).href);
  const { createJiti } = await import('jiti');
  return createJiti(path, { fsCache: false, interopDefault: false }).import(path);
}

/** A module's exports. `kind` names it in errors. */
export async function importModule(given: string, kind: string): Promise<{ readonly default?: unknown }> {
  const path = modulePath(given);
  if (!existsSync(path))
    throw new DowserError(`The ${kind} ${path} does not exist on this machine. Put it back there, or name another.`);
  if (!isTrusted(path))
    throw new DowserError(
      `This crawl would run ${path} as its ${kind}, and you have not named that code here. If you trust it, give its path to: dowser trust`,
    );
  try {
    const exported = (await load(path)) as { default?: { __esModule?: boolean } };
    // TypeScript that was compiled to CommonJS has its exports one level down.
    return exported.default?.__esModule ? (exported.default as object) : exported;
  } catch (error) {
    throw new DowserError(`The ${kind} ${path} cannot be loaded: ${messageOf(error)}`, { cause: error });
  }
}
