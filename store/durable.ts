import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { threadId } from 'node:worker_threads';

/** Makes a file's name durable. Windows cannot open a folder, and does not need this. */
export function syncName(path: string): void {
  if (process.platform === 'win32') return;
  const folder = openSync(dirname(path), 'r');
  fsyncSync(folder);
  closeSync(folder);
}

/** Replaces a file in one step, which a crash cannot leave half done. */
export function replaceFile(path: string, content: string | Uint8Array, { durable = true } = {}): void {
  const draft = `${path}.${process.pid}-${threadId}.new`;
  writeFileSync(draft, content, { flush: durable });
  renameSync(draft, path);
  if (durable) syncName(path);
}
