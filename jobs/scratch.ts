import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary folder, and the function that removes it. */
export function scratchFolder(): [dir: string, remove: () => void] {
  const dir = mkdtempSync(join(tmpdir(), 'dowser-'));
  return [dir, () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 })];
}

export function inScratchFolder<T>(job: (dir: string) => Promise<T>): Promise<T> {
  const [dir, remove] = scratchFolder();
  return job(dir).finally(remove);
}
