/** A crawl's folder, and the manifest that says what is in it. */
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DowserError, messageOf } from '../schemas/errors.js';
import type { Focus } from '../schemas/focus.js';
import { replaceFile } from './durable.js';

const FOLDER_VERSION = 1;
const MANIFEST = 'dowser.json';
const LOCK = 'dowser.lock';

/** A model and its settings, with the index of what they made of the capture. */
export interface Generation {
  readonly id: number;
  /** The model's file within the generation's folder, or the absolute path of a user's classifier. */
  readonly model: string;
  /** How the user gave the model. */
  readonly description: string;
  readonly focus: Focus;
  /** The same for the same model and focus. */
  readonly fingerprint: string;
}

export interface Manifest {
  readonly generations: readonly Generation[];
  /** The generation that searches read and that steers the crawl. */
  readonly live: number | null;
}

export const capturePath = (folder: string): string => join(folder, 'capture');
export const frontierPath = (folder: string): string => join(folder, 'frontier.db');
export const shelfPath = (folder: string): string => join(folder, 'shelf');
export const reportPath = (folder: string): string => join(folder, 'last-run.json');
export const lockPath = (folder: string): string => join(folder, LOCK);
export const generationPath = (folder: string, id: number): string => join(folder, 'generations', String(id));
export const indexPath = (folder: string, id: number): string => join(generationPath(folder, id), 'index.db');

export const isCrawlFolder = (folder: string): boolean => existsSync(join(folder, MANIFEST));

export const liveGeneration = ({ generations, live }: Manifest): Generation | undefined =>
  generations.find(({ id }) => id === live);

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  if (!isCrawlFolder(folder))
    throw new DowserError(`${folder} holds no crawl. Start one with: dowser crawl SEED --dir ${folder} --about TEXT`);
  let manifest: Manifest & { version: number };
  try {
    manifest = JSON.parse(readFileSync(path, 'utf8')) as typeof manifest;
  } catch (error) {
    throw new DowserError(`${path} cannot be read: ${messageOf(error)}. Restore it from a copy.`, { cause: error });
  }
  if (manifest.version !== FOLDER_VERSION)
    throw new DowserError(`${folder} was written by a newer Dowser. Upgrade to open it.`);
  return { generations: manifest.generations, live: manifest.live };
}

export function writeManifest(folder: string, manifest: Manifest): void {
  replaceFile(join(folder, MANIFEST), `${JSON.stringify({ version: FOLDER_VERSION, ...manifest }, null, 2)}\n`);
}

/** Makes a folder ready to be locked. One that is not a crawl's may hold other files, but none that a crawl would replace. */
export function prepareFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (isCrawlFolder(folder) || existsSync(lockPath(folder))) return;
  const taken = [capturePath, frontierPath, reportPath]
    .map((pathIn) => pathIn(folder))
    .concat(join(folder, 'generations'))
    .find(existsSync);
  if (taken)
    throw new DowserError(`${folder} is not a crawl's folder, and already holds ${taken}. Choose another --dir.`);
}
