import { accessSync, constants, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DowserError, messageOf } from '../schemas/errors.js';
import { replaceFile } from './durable.js';

function attempt(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new DowserError(`${path} cannot be written: ${messageOf(error)}.`, { cause: error });
  }
}

/** Makes sure that a file can be written, before the work that fills it is spent. */
export function prepareOutput(path: string): void {
  attempt(path, () => {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is not a file');
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
  });
}

/** Writes a file that the user named. A reader finds the old file or the new one, whole. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  prepareOutput(path);
  attempt(path, () => replaceFile(path, content));
}

/** Writes one of many files that can be made again, without waiting for the disk. */
export function writeCopy(path: string, content: Uint8Array): void {
  prepareOutput(path);
  attempt(path, () => writeFileSync(path, content));
}
