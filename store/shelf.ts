/** Small named documents that every stage of a crawl can see: wrappers, labels, link models. */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf } from '../schemas/errors.js';
import { replaceFile } from './durable.js';

/** Documents are grouped by kind. Reads never wait for a server, and see what any process has put, if a moment late. */
export interface Shelf {
  get(kind: string, name: string): Uint8Array | undefined;
  /** Changes whenever the document does, and is cheap to ask for. Nothing, if there is no such document. */
  stamp(kind: string, name: string): string | undefined;
  names(kind: string): string[];
  /** Durable once it resolves. */
  put(kind: string, name: string, content: Uint8Array | string): Promise<void>;
  remove(kind: string, name: string): Promise<void>;
}

/** Names come from the web, so only characters that mean nothing to any file system stand for themselves. */
const fileNameOf = (name: string): string =>
  encodeURIComponent(name).replace(/^\.|\*|\.(?=new$)/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** A folder a kind and a file a document, which people may read and edit. */
export class FolderShelf implements Shelf {
  /** A shelf that only mirrors another need not be `durable`. */
  constructor(
    private readonly folder: string,
    private readonly options = { durable: true },
  ) {}

  get(kind: string, name: string): Uint8Array | undefined {
    try {
      // Most are missing, and asking is far cheaper than failing to read.
      return this.stamp(kind, name) === undefined ? undefined : readFileSync(this.pathOf(kind, name));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  stamp(kind: string, name: string): string | undefined {
    const file = statSync(this.pathOf(kind, name), { throwIfNoEntry: false });
    return file && `${file.ino} ${file.mtimeMs} ${file.size}`;
  }

  names(kind: string): string[] {
    const folder = join(this.folder, kind);
    if (!statSync(folder, { throwIfNoEntry: false })) return [];
    return readdirSync(folder)
      .filter((file) => !/^\.|\.new$|%(?![\da-f]{2})/i.test(file))
      .map(decodeURIComponent);
  }

  put(kind: string, name: string, content: Uint8Array | string): Promise<void> {
    const path = this.pathOf(kind, name);
    mkdirSync(dirname(path), { recursive: true });
    return Promise.resolve(replaceFile(path, content, this.options));
  }

  remove(kind: string, name: string): Promise<void> {
    return Promise.resolve(rmSync(this.pathOf(kind, name), { force: true }));
  }

  pathOf(kind: string, name: string): string {
    return join(this.folder, kind, fileNameOf(name));
  }
}

/** For a job that keeps nothing. */
export class MemoryShelf implements Shelf {
  readonly #kinds = new Map<string, Map<string, { content: Uint8Array; stamp: string }>>();
  #changes = 0;

  get(kind: string, name: string): Uint8Array | undefined {
    return this.#kinds.get(kind)?.get(name)?.content;
  }

  stamp(kind: string, name: string): string | undefined {
    return this.#kinds.get(kind)?.get(name)?.stamp;
  }

  names(kind: string): string[] {
    return [...(this.#kinds.get(kind)?.keys() ?? [])];
  }

  put(kind: string, name: string, content: Uint8Array | string): Promise<void> {
    if (!this.#kinds.has(kind)) this.#kinds.set(kind, new Map());
    this.#kinds.get(kind)!.set(name, { content: Buffer.from(content), stamp: String(++this.#changes) });
    return Promise.resolve();
  }

  remove(kind: string, name: string): Promise<void> {
    this.#kinds.get(kind)?.delete(name);
    return Promise.resolve();
  }
}
