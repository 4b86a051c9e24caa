/** Builders for Avro schemas that carry their TypeScript type, so that a message is defined once. */

type AvroJson = string | readonly AvroJson[] | { readonly [key: string]: unknown };

export interface Schema<T> {
  readonly avro: AvroJson;
  /** Never set: it is how the compiler finds `T`. */
  readonly value?: T;
}

export type Fields = Readonly<Record<string, Schema<unknown>>>;

export interface RecordSchema<T, F extends Fields = Fields> extends Schema<T> {
  readonly fields: F;
}

/** The type of the values that a schema describes. */
export type Infer<S> = S extends Schema<infer T> ? T : never;

export const string: Schema<string> = { avro: 'string' };
export const boolean: Schema<boolean> = { avro: 'boolean' };
export const int: Schema<number> = { avro: 'int' };
export const long: Schema<number> = { avro: 'long' };
export const double: Schema<number> = { avro: 'double' };
export const bytes: Schema<Uint8Array> = { avro: 'bytes' };
export const timestamp: Schema<number> = { avro: { type: 'long', logicalType: 'timestamp-millis' } };
export const floats: Schema<Float32Array> = { avro: { type: 'bytes', logicalType: 'float32-array' } };
export const uints: Schema<Uint32Array> = { avro: { type: 'bytes', logicalType: 'uint32-array' } };

export const array = <T>(items: Schema<T>): Schema<readonly T[]> => ({ avro: { type: 'array', items: items.avro } });

export const map = <T>(values: Schema<T>): Schema<Readonly<Record<string, T>>> => ({
  avro: { type: 'map', values: values.avro },
});

/** A string, not an Avro enum: those cannot hold hyphens, and a new symbol would stop an older reader. */
export const oneOf = <const S extends string>(symbols: readonly S[]): Schema<S> => ({
  avro: { type: 'string', symbols },
});

export function record<F extends Fields>(
  name: string,
  fields: F,
): RecordSchema<{ readonly [K in keyof F]: Infer<F[K]> }, F> {
  const list = Object.entries(fields).map(([name, { avro }]) => ({ name, type: avro }));
  return { avro: { type: 'record', name, fields: list }, fields };
}

/** A function that copies a message with only the schema's fields, so that the rest need not travel. */
export function projection<T extends object>(schema: RecordSchema<T>): (message: T) => T {
  const names = Object.keys(schema.fields) as (keyof T)[];
  return (message) => {
    const copy = {} as T;
    for (const name of names) copy[name] = message[name];
    return copy;
  };
}
