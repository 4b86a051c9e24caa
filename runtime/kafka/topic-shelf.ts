import { randomUUID } from 'node:crypto';
import { BehaviorSubject, filter, firstValueFrom, Subject } from 'rxjs';
import { bytes, int, record, string } from '../../schemas/avro.js';
import type { Shelf } from '../../store/shelf.js';
import type { Brokers } from './brokers.js';
import { Decoder, encode } from './codec.js';
import type { Offsets } from './offsets.js';
import { range } from './places.js';
import { read, type Received } from './reader.js';
import { Sender, type Outgoing } from './sender.js';

/** A document's last piece. Its `chunks` earlier pieces come before it, under keys that hold its `version`. */
const Piece = record('Piece', { version: string, chunks: int, content: bytes });

const CHUNK_BYTES = 2 ** 19;
const LONGEST_NAME = 200;

const documentKey = (kind: string, name: string): string => `${kind}/${name}`;
const chunkKeys = ({ version, chunks }: { version: string; chunks: number }): string[] =>
  range(chunks).map((chunk) => `#${version}/${chunk}`);

/** A shelf in a compacted topic of one partition. Reads go to a local copy, which follows the topic. */
export class TopicShelf implements Shelf {
  /** Emits the kind of each document that changes. */
  readonly changes = new Subject<string>();
  readonly #sender: Sender;
  readonly #decoder = new Decoder([Piece]);
  /** The offset that the copy has reached. */
  readonly #reached = new BehaviorSubject(0);
  /** Chunks whose document has yet to come, and the keys of those that make up each large document. */
  readonly #chunks = new Map<string, Uint8Array>();
  readonly #chunksOf = new Map<string, string[]>();
  /** Ends only with the connection to Kafka, or by a failure. */
  readonly following: Promise<void>;

  constructor(
    private readonly brokers: Brokers,
    private readonly offsets: Offsets,
    private readonly topic: string,
    private readonly copy: Shelf,
  ) {
    this.#sender = new Sender(brokers);
    this.following = this.#follow();
    this.following.catch((error: unknown) => this.#reached.error(error));
  }

  get(kind: string, name: string): Uint8Array | undefined {
    return this.copy.get(kind, name);
  }

  stamp(kind: string, name: string): string | undefined {
    return this.copy.stamp(kind, name);
  }

  names(kind: string): string[] {
    return this.copy.names(kind);
  }

  async put(kind: string, name: string, content: Uint8Array | string): Promise<void> {
    // Every process must be able to make a file of it.
    if (encodeURIComponent(name).length > LONGEST_NAME) throw new Error(`the name "${name}" is too long for a shelf`);
    const whole = Buffer.from(content);
    const chunks = Math.floor(whole.length / CHUNK_BYTES);
    const version = chunks > 0 ? randomUUID() : '';
    const key = documentKey(kind, name);
    const pieces = [...chunkKeys({ version, chunks }), key].map((key, at): [string, Buffer] => [
      key,
      encode(Piece, { version, chunks, content: whole.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES) }),
    ]);
    await this.#write(key, pieces);
  }

  async remove(kind: string, name: string): Promise<void> {
    await this.#write(documentKey(kind, name), [[documentKey(kind, name), null]]);
  }

  /** Resolves when the copy holds all that anyone had put before this call. */
  async catchUp(): Promise<void> {
    const [{ offset }] = await this.offsets.ends([{ topic: this.topic, partition: 0 }]);
    await this.#reach(offset);
  }

  /** A number that is greater than any that this topic has given before. */
  nextNumber(): Promise<number> {
    return this.#write('#', [['#', null]]);
  }

  /** Writes a document's pieces, and then deletes the chunks of its version before. */
  async #write(document: string, pieces: readonly [key: string, value: Buffer | null][]): Promise<number> {
    const stale = (this.#chunksOf.get(document) ?? []).map((key) => [key, null] as const);
    const messages = [...pieces, ...stale].map(([key, value]): Outgoing => ({
      topic: this.topic,
      partition: 0,
      key,
      value,
    }));
    const [{ offset }] = await this.#sender.send(messages);
    await this.#reach(offset);
    return offset;
  }

  async #reach(offset: number): Promise<void> {
    await firstValueFrom(this.#reached.pipe(filter((reached) => reached >= offset)));
  }

  async #follow(): Promise<void> {
    const starts = await this.offsets.starts([{ topic: this.topic, partition: 0 }]);
    this.#reached.next(starts[0].offset);
    for await (const { messages, reached } of read(this.brokers, starts, this.brokers.closed)) {
      const kinds = new Set<string | undefined>();
      for (const message of messages) kinds.add(await this.#take(message));
      this.#reached.next(reached[0].offset);
      for (const kind of kinds) if (kind) this.changes.next(kind);
    }
  }

  /** Gives the kind of the document that changed, if one did. What no shelf wrote is passed over. */
  async #take({ key: keyBytes, value }: Received): Promise<string | undefined> {
    const key = String(keyBytes);
    const piece = value && this.#decoder.decode(value);
    if (piece instanceof Error) return undefined;
    if (key.startsWith('#')) return void (piece ? this.#chunks.set(key, piece.content) : this.#chunks.delete(key));
    const [, kind, name] = /^([\w-]+)\/(.+)$/s.exec(key) ?? [];
    const keys = piece ? chunkKeys(piece) : [];
    // The chunks of a version that was replaced may have been compacted away.
    if (!kind || !keys.every((chunk) => this.#chunks.has(chunk))) return undefined;
    if (keys.length > 0) this.#chunksOf.set(key, keys);
    else this.#chunksOf.delete(key);
    if (piece)
      await this.copy.put(kind, name, Buffer.concat([...keys.map((chunk) => this.#chunks.get(chunk)!), piece.content]));
    else await this.copy.remove(kind, name);
    for (const chunk of keys) this.#chunks.delete(chunk);
    return kind;
  }
}
