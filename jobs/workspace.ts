import { mkdirSync, rmSync, statfsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Device } from '../learn/model.js';
import { codeOf, DowserError } from '../schemas/errors.js';
import { Capture } from '../store/capture.js';
import { replaceFile } from '../store/durable.js';
import {
  capturePath,
  generationPath,
  indexPath,
  isCrawlFolder,
  liveGeneration,
  lockPath,
  prepareFolder,
  readManifest,
  writeManifest,
  type Generation,
  type Manifest,
} from '../store/folder.js';
import { tryLock } from '../store/sqlite.js';
import { SqliteIndexReader } from '../store/sqlite-index-reader.js';
import type { ModelSettings } from '../topology.js';
import type { Topic } from './topic.js';

/** Long enough for `status`, which takes the lock to see whether it is free. */
const LOCK_WAIT_MS = 250;
const MODEL_FILE = 'model.dowser';
/** What a run leaves free, so that it can still commit what it holds. On a small disk it is a twentieth of the whole. */
const RESERVE_BYTES = 512 * 2 ** 20;

/** A crawl's folder, locked for writing. */
export class Workspace {
  readonly capture: Capture;
  #manifest: Manifest;

  private constructor(readonly dir: string) {
    if (!isCrawlFolder(dir)) writeManifest(dir, { generations: [], live: null });
    this.#manifest = readManifest(dir);
    mkdirSync(capturePath(dir), { recursive: true });
    this.capture = new Capture(capturePath(dir));
  }

  /** Runs a job in a folder, which is made if need be. */
  static async use<T>(dir: string, job: (workspace: Workspace) => Promise<T>): Promise<T> {
    let unlock: (() => void) | undefined;
    let workspace: Workspace | undefined;
    try {
      prepareFolder(dir);
      unlock = tryLock(lockPath(dir), LOCK_WAIT_MS);
      if (!unlock)
        throw new DowserError(`${dir} is in use by another crawl or replay. Stop that one, or choose another --dir.`);
      return await job((workspace = new Workspace(dir)));
    } catch (error) {
      const code = codeOf(error) ?? '';
      const isFull =
        /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL)$/.test(code) ||
        (/^SQLITE_(IOERR|CANTOPEN)/.test(code) && isNearlyFull(dir));
      if (!isFull) throw error;
      throw new DowserError(
        `The disk that holds ${dir} is full. Nothing is lost: free some space, and run the same command again.`,
      );
    } finally {
      workspace?.capture.close();
      unlock?.();
    }
  }

  get live(): Generation | undefined {
    return liveGeneration(this.#manifest);
  }

  /** The generation of a topic that is not the live one. */
  spareFor({ fingerprint }: Topic): Generation | undefined {
    return this.#manifest.generations.find((known) => known.fingerprint === fingerprint && known !== this.live);
  }

  /** Starts a generation with an empty index. A folder's first is live at once. */
  create({ model, description, focus, fingerprint }: Topic): Generation {
    const { generations, live } = this.#manifest;
    const id = Math.max(0, ...generations.map((known) => known.id)) + 1;
    const folder = generationPath(this.dir, id);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    if (typeof model !== 'string') replaceFile(join(folder, MODEL_FILE), model);
    new SqliteIndexReader(indexPath(this.dir, id)).close();
    const generation = { id, model: typeof model === 'string' ? model : MODEL_FILE, description, focus, fingerprint };
    this.#save({ generations: [...generations, generation], live: live ?? id });
    return generation;
  }

  discard({ id }: Generation): void {
    this.#save({ ...this.#manifest, generations: this.#manifest.generations.filter((known) => known.id !== id) });
    rmSync(generationPath(this.dir, id), { recursive: true, force: true });
  }

  adopt({ id }: Generation): void {
    if (this.#manifest.live !== id) this.#save({ ...this.#manifest, live: id });
  }

  settingsOf({ id, model, focus }: Generation, device: Device): ModelSettings & { index: string } {
    return {
      model: resolve(generationPath(this.dir, id), model),
      focus,
      device,
      index: resolve(indexPath(this.dir, id)),
    };
  }

  #save(manifest: Manifest): void {
    writeManifest(this.dir, manifest);
    this.#manifest = manifest;
  }
}

export function isNearlyFull(dir: string): boolean {
  const { bavail, blocks, bsize } = statfsSync(dir);
  return blocks > 0 && bavail * bsize < Math.min(RESERVE_BYTES, (blocks * bsize) / 20);
}
