/** A schema as avsc's type, with the fingerprint that Avro's single-object encoding names it by. */
import avro from 'avsc';
import type { Schema } from '../../schemas/avro.js';

type Json = string | readonly Json[] | Complex;
interface Complex {
  readonly type: string;
  readonly name?: string;
  readonly fields?: readonly { readonly name: string; readonly type: Json }[];
  readonly items?: Json;
  readonly values?: Json;
  readonly symbols?: readonly string[];
  readonly logicalType?: string;
}

const isUnion = (json: Json): json is readonly Json[] => Array.isArray(json);

const EMPTY: Readonly<Record<string, unknown>> = {
  null: null,
  boolean: false,
  string: '',
  bytes: '',
  array: [],
  map: {},
};

/** What a field holds in a message that was written before the field was added. */
function defaultOf(json: Json): unknown {
  if (isUnion(json)) return defaultOf(json[0]);
  const { type, fields, symbols }: Complex = typeof json === 'string' ? { type: json } : json;
  if (fields) return Object.fromEntries(fields.map((field) => [field.name, defaultOf(field.type)]));
  return symbols?.[0] ?? (type in EMPTY ? EMPTY[type] : 0);
}

/** Gives every field a default, and names a record that was defined before, as Avro demands. */
function completed(json: Json, defined = new Set<Json>()): unknown {
  if (typeof json === 'string') return json === 'bytes' ? { type: json, logicalType: 'uint8-array' } : json;
  if (isUnion(json)) return json.map((branch) => completed(branch, defined));
  if (json.items) return { ...json, items: completed(json.items, defined) };
  if (json.values) return { ...json, values: completed(json.values, defined) };
  if (!json.fields) return json;
  if (defined.has(json)) return json.name;
  defined.add(json);
  const fields = json.fields.map(({ name, type }) => ({
    name,
    type: completed(type, defined),
    default: defaultOf(type),
  }));
  return { ...json, fields };
}

/** Bytes that stand for a typed array. */
function viewedAs(view: (bytes: Buffer) => ArrayBufferView): new () => avro.types.LogicalType {
  return class extends avro.types.LogicalType {
    constructor(schema?: avro.Schema, options?: unknown) {
      super(schema!, options);
    }
    override _fromValue = view;
    override _toValue = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
      Buffer.from(buffer, byteOffset, byteLength);
    override _resolve = (written: avro.Type): unknown => (avro.Type.isType(written, 'bytes') ? view : undefined);
  };
}

const logicalTypes = {
  'uint8-array': viewedAs((bytes) => bytes),
  // A copy starts at an address that its elements' size divides.
  'uint32-array': viewedAs((bytes) => new Uint32Array(new Uint8Array(bytes).buffer)),
  'float32-array': viewedAs((bytes) => new Float32Array(new Uint8Array(bytes).buffer)),
};

const CRC_64_AVRO = 0xc15d213aa4d7a795n;

/** The specification's CRC-64-AVRO of a schema's canonical form, in hex, least significant byte first. */
export function fingerprintOf(canonical: string): string {
  let crc = CRC_64_AVRO;
  for (const byte of Buffer.from(canonical)) {
    crc ^= BigInt(byte);
    for (let bit = 0; bit < 8; bit++) crc = (crc >> 1n) ^ (crc & 1n ? CRC_64_AVRO : 0n);
  }
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(crc);
  return bytes.toString('hex');
}

export interface Compiled {
  readonly type: avro.Type;
  readonly canonical: string;
  readonly fingerprint: string;
}

const compiled = new WeakMap<Schema<unknown>, Compiled>();

export function compile(schema: Schema<unknown>): Compiled {
  if (!compiled.has(schema)) {
    const type = avro.Type.forSchema(completed(schema.avro as Json) as avro.Schema, {
      logicalTypes,
      omitRecordMethods: true,
    });
    const canonical = JSON.stringify(type.schema());
    compiled.set(schema, { type, canonical, fingerprint: fingerprintOf(canonical) });
  }
  return compiled.get(schema)!;
}
