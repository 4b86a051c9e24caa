import { EventEmitter, once } from 'node:events';
import { closeSync, fdatasync, fdatasyncSync, ftruncateSync, openSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { isOutcome, type Fetched, type Visit } from '../schemas/topics.js';
import { contentEncodingOf } from '../web/message.js';
import {
  damaged,
  readCapture,
  segmentPath,
  segmentsOf,
  syncedPosition,
  syncMarkPath,
  type Entry,
  type Warn,
} from './capture-reader.js';
import { syncName } from './durable.js';
import { erase, finishErasing, type Span } from './erasure.js';
import { Packer } from './packer.js';
import { memberOf, membersOf } from './segment.js';
import { formatInfo, formatRecord } from './warc.js';

const SEGMENT_BYTES = 2 ** 30;
/** Writers should pause while this much is appended and not yet followed. */
const BACKLOG_BYTES = 2 * 2 ** 20;

/** Roughly the memory that a visit takes. */
export const sizeOf = (fetched: Fetched): number => 512 + (isOutcome(fetched) ? 0 : fetched.body.length);

const isCompressed = (fetched: Fetched): boolean =>
  !isOutcome(fetched) && /gzip|br|deflate/i.test(contentEncodingOf(fetched.head) ?? '');

const sealed = (): Error => new Error('the capture is sealed');

/** What is needed to index a capture. */
export interface Followed extends Pick<Capture, 'end' | 'flush' | 'sync'> {
  follow(from: number, until: AbortSignal): AsyncIterable<Iterable<Entry>> | Iterable<Iterable<Entry>>;
}

/** What has reached the disk of a capture that another process may be writing. */
export function syncedPartOf(folder: string, warn?: Warn): Followed {
  const end = syncedPosition(folder);
  return {
    end,
    follow: (from) => [readCapture(folder, from, end, warn)],
    flush: () => Promise.resolve(),
    sync() {},
  };
}

/** The append-only log of every visit, as WARC files. It emits `room` when its follower catches up. */
export class Capture extends EventEmitter<{ appended: []; room: [] }> {
  /** The position after what earlier runs wrote. */
  readonly endAtOpening: number;
  readonly #folder: string;
  readonly #segmentBytes: number;
  readonly #packer = new Packer();
  #file: number;
  #start: number;
  #size: number;
  #synced = -1;
  #sealed = false;
  /** What the follower has yet to take. It is handed over in memory, to save reading it back. */
  #tail: Entry[] = [];
  #tailBytes = 0;

  /** Opens the capture in a folder for writing, and cuts off a last record that a crash left torn. */
  constructor(folder: string, segmentBytes = SEGMENT_BYTES) {
    super();
    this.#folder = folder;
    this.#segmentBytes = segmentBytes;
    finishErasing(folder);
    const { path, start, size } = segmentsOf(folder).at(-1) ?? { path: segmentPath(folder, 0), start: 0, size: 0 };
    this.#file = openSync(path, 'a');
    this.#start = start;
    this.#size = Math.max(0, syncedPosition(folder) - start);
    writeFileSync(syncMarkPath(folder), '', { flag: 'a' });
    if (this.#size > size) throw damaged(folder, start + size);
    for (const { end } of membersOf(path, this.#size, size)) this.#size = end;
    ftruncateSync(this.#file, this.#size);
    if (this.#size === 0) this.#begin();
    this.endAtOpening = this.end;
  }

  /** The position after the last record. */
  get end(): number {
    return this.#start + this.#size;
  }

  get hasRoom(): boolean {
    return this.#tailBytes < BACKLOG_BYTES;
  }

  get backlog(): number {
    return this.#tail.length;
  }

  /** Adds some visits, and gives the position after them. Batches enter in the order in which they are compressed. */
  async append(visits: readonly Fetched[]): Promise<number> {
    if (this.#sealed) throw sealed();
    const records = visits.map((fetched) => ({ pieces: formatRecord(fetched), store: isCompressed(fetched) }));
    return this.#packer.pack(records, (members, lengths) => this.#enter(visits, members, lengths));
  }

  /** The records from a position on that were there when the capture was opened. */
  read(from: number): Iterable<Entry> {
    return readCapture(this.#folder, from, this.endAtOpening);
  }

  /** The records from a position on, and then those appended, as they come, until `seal` or `until`. One follower is served. */
  async *follow(from: number, until?: AbortSignal): AsyncGenerator<Iterable<Entry>> {
    const { end } = this;
    this.#takeTail();
    yield readCapture(this.#folder, from, end);
    while (this.#tail.length > 0 || !(this.#sealed || until?.aborted)) {
      if (this.#tail.length === 0) await once(this, 'appended', { signal: until }).catch(() => {});
      const isLast = until?.aborted;
      yield this.#takeTail();
      if (isLast) return;
    }
  }

  /** Overwrites the records of some visits, and gives how many. */
  async erase(isUnwanted: (visit: Visit) => boolean): Promise<number> {
    const spans: Span[] = [];
    let read = 0;
    this.sync();
    for (const { fetched, cursor } of readCapture(this.#folder, 0, this.end)) {
      if (fetched && isUnwanted(fetched.visit)) spans.push([fetched.visit.position, cursor]);
      if (++read % 256 === 0) await setImmediate();
    }
    erase(this.#folder, spans);
    return spans.length;
  }

  /** Says that nothing more will be appended. */
  seal(): void {
    this.#sealed = true;
    this.emit('appended');
  }

  /** Does most of a `sync`'s waiting without blocking the thread. */
  async flush(): Promise<void> {
    if (this.#synced === this.end) return;
    // A descriptor of its own stays valid if the capture rolls on to a new file meanwhile.
    const file = openSync(segmentPath(this.#folder, this.#start), 'r+');
    await promisify(fdatasync)(file).finally(() => closeSync(file));
  }

  /** Puts all that was appended on the disk. Call it before committing anything that points into the capture. */
  sync(): void {
    if (this.#synced === this.end) return;
    fdatasyncSync(this.#file);
    // Overwritten in place at a fixed width: never empty, and needing no new space.
    writeFileSync(syncMarkPath(this.#folder), String(this.end).padStart(15, '0'), { flag: 'r+' });
    this.#synced = this.end;
  }

  close(): void {
    this.seal();
    this.#packer.close(sealed());
    closeSync(this.#file);
  }

  #enter(visits: readonly Fetched[], members: Buffer, lengths: readonly number[]): number {
    if (this.#sealed) throw sealed();
    if (this.#size >= this.#segmentBytes) this.#roll();
    let position = this.end;
    this.#write(members);
    visits.forEach((fetched, at) => {
      const visit = { ...fetched.visit, position };
      this.#tail.push({ fetched: { ...fetched, visit }, cursor: (position += lengths[at]) });
      this.#tailBytes += sizeOf(fetched);
    });
    this.emit('appended');
    return position;
  }

  #takeTail(): Entry[] {
    const tail = this.#tail;
    [this.#tail, this.#tailBytes] = [[], 0];
    this.emit('room');
    return tail;
  }

  #roll(): void {
    this.sync();
    const next = openSync(segmentPath(this.#folder, this.end), 'a');
    closeSync(this.#file);
    [this.#file, this.#start, this.#size] = [next, this.end, 0];
    this.#begin();
  }

  #begin(): void {
    this.#write(memberOf(Buffer.concat(formatInfo())));
    syncName(segmentPath(this.#folder, this.#start));
  }

  /** Writes all of some members or, on a full disk, none. */
  #write(members: Buffer): void {
    try {
      writeFileSync(this.#file, members);
    } catch (error) {
      ftruncateSync(this.#file, this.#size);
      throw error;
    }
    this.#size += members.length;
  }
}
