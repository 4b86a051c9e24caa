/** Paths as people write them in tables and settings, perhaps on another system than the one that reads them. */
import { existsSync, readdirSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { codeOf, DowserError, messageOf } from '../../schemas/errors.js';

const ON_A_DRIVE = /^[a-z]:[\\/]/i;

/** Throughout, `place` says where a path was written, for the error. */
const within = (place?: string): string => (place ? `${place}: ` : '');

/** A path from a folder. It may have backslashes, `~`, `file:`, or the quotes and marks of Windows' "Copy as path". */
export function typedPath(typed: string, folder: string, place?: string): string {
  const path = typed.replace(/[\u202a-\u202e]/g, '').replace(/^"(.*)"$/, '$1');
  if (/^file:\/\/\//i.test(path)) return fileURLToPath(path.replace(/%(2f|(?![\da-f]{2}))/gi, '%25$1'));
  if (ON_A_DRIVE.test(path) && process.platform !== 'win32')
    throw new DowserError(
      `${within(place)}${path} is on a drive of Windows. Write the path from the folder of this file.`,
    );
  return resolve(folder, path.replaceAll('\\', '/').replace(/^~(?=\/|$)/, homedir));
}

const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/** A table may misspell every name in a large folder, which is then listed only once. */
const listings = new Map<string, { changedAt: number; names: Map<string, string> }>();

function spellingsIn(folder: string): ReadonlyMap<string, string> | undefined {
  const stats = existsSync(folder) ? statSync(folder) : undefined;
  if (!stats?.isDirectory()) return undefined;
  if (listings.get(folder)?.changedAt !== stats.mtimeMs) {
    const names = new Map(readdirSync(folder).map((name) => [folded(name), name]));
    listings.set(folder, { changedAt: stats.mtimeMs, names });
  }
  return listings.get(folder)!.names;
}

/** Windows and macOS find a file whatever the case of its name, or the way that its accents are composed. */
function asStored(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = asStored(dirname(path));
  return join(folder, spellingsIn(folder)?.get(folded(basename(path))) ?? basename(path));
}

/** The file that a path from a folder means or, if there is none, where it should be. */
export function locate(typed: string, folder: string, place?: string): string {
  const asWritten = resolve(folder, typed);
  return existsSync(asWritten) ? asWritten : asStored(typedPath(typed, folder, place));
}

function causeOf(path: string, error: unknown): string {
  if (codeOf(error) !== 'ENOENT') return `cannot be read (${messageOf(error)})`;
  return path.includes('\ufffd') ? 'has a name that is not UTF-8. Rename it, as convmv does' : 'does not exist';
}

export function statOf(path: string, place?: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw new DowserError(`${within(place)}${path} ${causeOf(path, error)}.`, { cause: error });
  }
}

export function statOfFile(path: string, place?: string): Stats {
  const stats = statOf(path, place);
  if (stats.isDirectory()) throw new DowserError(`${within(place)}${path} is a folder, not a file.`);
  return stats;
}
