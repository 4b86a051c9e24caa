/** A crawl's folder, and the manifest that says what is in it. */
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DowserError, messageOf } from '../schemas/errors.js';
import type { Focus } from '../schemas/focus.js';
import type { ExtractSettings } from '../schemas/records.js';
import { replaceFile } from './durable.js';
import { generationOn, type IndexAddress, type IndexServer } from './index-address.js';
import { checkServers } from './server-trust.js';
import { tryLock } from './sqlite.js';

const FOLDER_VERSION = 3;
const MANIFEST = 'dowser.json';
const LOCK = 'dowser.lock';

/** A stage of the user's own. `module` is an absolute path, and `digest` the SHA-256 of that file when it was added. */
export interface AddedStage {
  readonly name: string;
  readonly module: string;
  readonly digest: string;
}

/** A model and its settings, with the index of what they made of the capture. */
export interface Generation {
  readonly id: number;
  /** The model's file within the generation's folder, or the absolute path of a user's classifier. */
  readonly model: string;
  /** How the user gave the model. */
  readonly description: string;
  readonly focus: Focus;
  /** Set if records are extracted from its relevant pages. */
  readonly extract?: ExtractSettings;
  /** Set if its pages pass stages of the user's own. */
  readonly stages?: readonly AddedStage[];
  /** The same for the same model, focus, extraction and stages. */
  readonly fingerprint: string;
}

export interface Manifest {
  readonly generations: readonly Generation[];
  /** The generation that searches read and that steers the crawl. */
  readonly live: number | null;
  /** The one that was live before it. */
  readonly previous: number | null;
  /** The highest number that a generation has had. None is used twice. */
  readonly numbered: number;
  /** Set if the indexes are on a server. */
  readonly index?: IndexServer;
  /** Set if the capture, the frontier and the shelf are on Kafka. */
  readonly cluster?: { readonly brokers: readonly string[]; readonly name: string };
}

const NEW: Manifest = { generations: [], live: null, previous: null, numbered: 0 };

export const capturePath = (folder: string): string => join(folder, 'capture');
export const frontierPath = (folder: string): string => join(folder, 'frontier.db');
export const shelfPath = (folder: string): string => join(folder, 'shelf');
export const reportPath = (folder: string): string => join(folder, 'last-run.json');
export const lockPath = (folder: string): string => join(folder, LOCK);
const indexPath = (folder: string, id: number): string => join(generationPath(folder, id), 'index.db');

/** The id is read from a manifest or a topic, which may be someone else's, and the folder that it names can be deleted. */
export function generationPath(folder: string, id: number): string {
  if (Number.isInteger(id)) return join(folder, 'generations', String(id));
  throw new DowserError(`${folder} has a generation whose id is no number. Restore its ${MANIFEST} from a copy.`);
}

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
  const { version, ...stored } = manifest;
  if (!(version <= FOLDER_VERSION))
    throw new DowserError(`${folder} was written by a newer Dowser. Upgrade to open it.`);
  return {
    ...NEW,
    ...(version === 1 && { numbered: Math.max(0, ...stored.generations.map(({ id }) => id)) }),
    ...stored,
  };
}

/** Changes some fields of a manifest, or starts one. Other processes wait their turn. */
export function updateManifest(folder: string, change: (manifest: Manifest) => Partial<Manifest>): Manifest {
  const path = join(folder, MANIFEST);
  const unlock = tryLock(`${path}.lock`, 10_000);
  if (!unlock) throw new DowserError(`${path} is held by another process. Try again.`);
  try {
    const before = isCrawlFolder(folder) ? readManifest(folder) : NEW;
    const manifest = { ...before, ...change(before) };
    const text = `${JSON.stringify({ version: FOLDER_VERSION, ...manifest }, null, 2)}\n`;
    if (before === NEW || text !== readFileSync(path, 'utf8')) replaceFile(path, text);
    return manifest;
  } finally {
    unlock();
  }
}

export function indexAddressOf(folder: string, generation: number): IndexAddress {
  const { index } = readManifest(folder);
  if (!index) return { kind: 'sqlite', path: resolve(indexPath(folder, generation)) };
  checkServers(folder, [index.url]);
  return generationOn(index, generation);
}

/** Makes a folder ready to be locked. One that is not a crawl's may hold other files, but none that a crawl would replace. */
export function prepareFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (isCrawlFolder(folder) || existsSync(lockPath(folder))) return;
  const taken = [capturePath, frontierPath, reportPath, shelfPath]
    .map((pathIn) => pathIn(folder))
    .concat(join(folder, 'generations'))
    .find(existsSync);
  if (taken)
    throw new DowserError(`${folder} is not a crawl's folder, and already holds ${taken}. Choose another --dir.`);
}
