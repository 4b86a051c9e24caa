/** Temporary folders. Each is locked while its process lives, so one that a killed process left can be told and removed. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryLock } from '../store/sqlite.js';

const PREFIX = 'dowser-scratch-';

const lockIn = (root: string): (() => void) | undefined => tryLock(join(root, 'lock'), 0);
/** It is made once the lock is held, so a folder without it may be a moment old. */
const filesIn = (root: string): string => join(root, 'files');
const remove = (root: string): void => rmSync(root, { recursive: true, force: true, maxRetries: 3 });

function removeIfAbandoned(root: string): void {
  const isOurs = statSync(root).uid === (process.getuid?.() ?? 0);
  const unlock = isOurs && existsSync(filesIn(root)) && lockIn(root);
  if (!unlock) return;
  unlock();
  remove(root);
}

function sweep(): void {
  for (const entry of readdirSync(tmpdir(), { withFileTypes: true })) {
    try {
      if (entry.isDirectory() && entry.name.startsWith(PREFIX)) removeIfAbandoned(join(tmpdir(), entry.name));
    } catch {
      // Another process is removing it.
    }
  }
}

/** A temporary folder, and the function that removes it. */
export function scratchFolder(): [dir: string, remove: () => void] {
  sweep();
  const root = mkdtempSync(join(tmpdir(), PREFIX));
  let unlock = lockIn(root);
  mkdirSync(filesIn(root));
  return [
    filesIn(root),
    () => {
      unlock?.();
      unlock = undefined;
      remove(root);
    },
  ];
}

export function inScratchFolder<T>(job: (dir: string) => Promise<T>): Promise<T> {
  const [dir, remove] = scratchFolder();
  return job(dir).finally(remove);
}
