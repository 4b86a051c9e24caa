import { boolean, double, map, record, string, type RecordSchema, type Schema } from './avro.js';
import type { Extraction } from './records.js';
import { Extracted, type Classified } from './topics.js';

/** What a user's stages say of a page. It is stored, searchable and exported. */
export type Fields = Readonly<Record<string, string | number | boolean>>;
const FieldValue: Schema<Fields[string]> = { avro: [string.avro, double.avro, boolean.avro] };

/** What a user's stage reads and gives. A part that no earlier stage made is missing, or on Kafka empty. */
export type Amended = Classified & Partial<Extraction> & { readonly fields?: Fields };
export const Amended: RecordSchema<Amended> = record('Amended', { ...Extracted.fields, fields: map(FieldValue) });
