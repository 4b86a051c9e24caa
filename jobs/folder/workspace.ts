import { mkdirSync, statfsSync } from 'node:fs';
import { codeOf, DowserError } from '../../schemas/errors.js';
import { Capture } from '../../store/capture.js';
import { capturePath, lockPath, prepareFolder, shelfPath, updateManifest } from '../../store/folder.js';
import { FolderShelf, type Shelf } from '../../store/shelf.js';
import { tryLock } from '../../store/sqlite.js';
import { Generations } from './generations.js';

/** Long enough for `status`, which takes the lock to see whether it is free. */
const LOCK_WAIT_MS = 250;
/** What a run leaves free, so that it can still commit what it holds. On a small disk it is a twentieth of the whole. */
const RESERVE_BYTES = 512 * 2 ** 20;

export class FolderInUse extends DowserError {}

/** A crawl's folder, locked for writing its capture and frontier. */
export class Workspace {
  readonly capture: Capture;
  readonly generations: Generations;
  readonly shelf: Shelf;

  private constructor(readonly dir: string) {
    updateManifest(dir, () => ({}));
    mkdirSync(capturePath(dir), { recursive: true });
    this.capture = new Capture(capturePath(dir));
    this.generations = new Generations(dir);
    this.shelf = new FolderShelf(shelfPath(dir));
  }

  /** Runs a job in a folder, which is made if need be. */
  static use<T>(dir: string, job: (workspace: Workspace) => Promise<T>): Promise<T> {
    return explainingFullDisk(dir, async () => {
      prepareFolder(dir);
      const unlock = tryLock(lockPath(dir), LOCK_WAIT_MS);
      if (!unlock)
        throw new FolderInUse(`${dir} is in use by another crawl or replay. Stop that one, or choose another --dir.`);
      let workspace: Workspace | undefined;
      try {
        return await job((workspace = new Workspace(dir)));
      } finally {
        workspace?.capture.close();
        unlock();
      }
    });
  }
}

export async function explainingFullDisk<T>(dir: string, job: () => Promise<T>): Promise<T> {
  try {
    return await job();
  } catch (error) {
    const code = codeOf(error) ?? '';
    const isFull =
      /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL)$/.test(code) || (/^SQLITE_(IOERR|CANTOPEN)/.test(code) && isNearlyFull(dir));
    if (!isFull) throw error;
    throw new DowserError(
      `The disk that holds ${dir} is full. Nothing is lost: free some space, and run the same command again.`,
    );
  }
}

export function isNearlyFull(dir: string): boolean {
  const { bavail, blocks, bsize } = statfsSync(dir);
  return blocks > 0 && bavail * bsize < Math.min(RESERVE_BYTES, (blocks * bsize) / 20);
}
