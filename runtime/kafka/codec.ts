/** Avro's single-object encoding: two marker bytes, the fingerprint of the writer's schema, and the value. */
import { createRequire } from 'node:module';
import avro from 'avsc';
import type { Schema } from '../../schemas/avro.js';
import { messageOf } from '../../schemas/errors.js';
import type { Shelf } from '../../store/shelf.js';
import { compile } from './avro-types.js';

const MARKER = 'c301';
const HEADER_BYTES = 10;
/** The kind of the shelf's documents that hold each schema that was ever written with, by its fingerprint. */
const SCHEMAS = 'schemas';

interface Tap {
  pos: number;
  readLong(): number;
  readDouble(): number;
}
type Reader = { _read(tap: Tap): unknown };

const { Tap } = createRequire(import.meta.url)('avsc/lib/utils.js') as { Tap: new (bytes: Buffer, at: number) => Tap };

/** avsc believes an array's length, and reads on past the end. No message holds more numbers than bytes. */
class BoundedTap extends Tap {
  #numbersLeft: number;

  constructor(message: Buffer) {
    super(message, HEADER_BYTES);
    this.#numbersLeft = message.length;
  }

  override readLong(): number {
    this.#count();
    return super.readLong();
  }

  override readDouble(): number {
    this.#count();
    return super.readDouble();
  }

  #count(): void {
    if (this.#numbersLeft-- === 0) throw new Error('a length in it is wrong');
  }
}

let space = Buffer.allocUnsafe(2 ** 18);

export function encode<T>(schema: Schema<T>, value: T): Buffer {
  const { type, fingerprint } = compile(schema);
  let end = type.encode(value, space, HEADER_BYTES);
  // A negative answer is the number of bytes that were lacking.
  if (end < 0) end = type.encode(value, (space = Buffer.allocUnsafe(2 * space.length - end)), HEADER_BYTES);
  space.write(MARKER + fingerprint, 'hex');
  return Buffer.from(space.subarray(0, end));
}

const writerOf = (message: Buffer): string | undefined =>
  message.length >= HEADER_BYTES && message.toString('hex', 0, 2) === MARKER
    ? message.toString('hex', 2, HEADER_BYTES)
    : undefined;

/** To be called before writing with some schemas, so that later releases can read what was written. */
export async function announce(shelf: Shelf, schemas: readonly Schema<unknown>[]): Promise<void> {
  const unknown = schemas.map(compile).filter(({ fingerprint }) => !shelf.stamp(SCHEMAS, fingerprint));
  await Promise.all(unknown.map(({ fingerprint, canonical }) => shelf.put(SCHEMAS, fingerprint, canonical)));
}

/** Reads messages of some schemas, in whichever version each was written. A field that one lacks is empty. */
export class Decoder<T> {
  readonly #readers = new Map<string, Reader>();

  constructor(
    private readonly schemas: readonly Schema<T>[],
    private readonly shelf?: Pick<Shelf, 'get'>,
  ) {
    for (const { type, fingerprint } of schemas.map(compile)) this.#readers.set(fingerprint, type as unknown as Reader);
  }

  /** Whether a message names a schema that the shelf has yet to hear of. */
  lacksSchemaOf(message: Buffer): boolean {
    const writer = writerOf(message);
    return writer !== undefined && !this.#readers.has(writer) && !this.shelf?.get(SCHEMAS, writer);
  }

  /** A fault of the message is returned. */
  decode(message: Buffer): T | Error {
    try {
      const tap = new BoundedTap(message);
      const value = this.#readerFor(writerOf(message))._read(tap);
      if (tap.pos !== message.length) throw new Error(tap.pos < message.length ? 'it is too long' : 'it is cut short');
      return value as T;
    } catch (error) {
      return new Error(`not valid Avro: ${messageOf(error)}`);
    }
  }

  #readerFor(writer: string | undefined): Reader {
    if (!writer) throw new Error('it does not start as a single-object encoding does');
    if (!this.#readers.has(writer)) {
      const canonical = this.shelf?.get(SCHEMAS, writer);
      if (!canonical) throw new Error(`its schema, ${writer}, is unknown`);
      const written = avro.Type.forSchema(JSON.parse(Buffer.from(canonical).toString()) as avro.Schema);
      const wanted = this.schemas.map(compile).find(({ type }) => type.name === written.name);
      if (!wanted) throw new Error(`a ${written.name} does not belong in this topic`);
      this.#readers.set(writer, wanted.type.createResolver(written) as Reader);
    }
    return this.#readers.get(writer)!;
  }
}
