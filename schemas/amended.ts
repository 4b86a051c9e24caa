import { boolean, double, map, record, string, type RecordSchema, type Schema } from './avro.js';
import type { Extraction } from './records.js';
import { Extracted, type Classified, type Fields } from './topics.js';

const FieldValue: Schema<Fields[string]> = { avro: [string.avro, double.avro, boolean.avro] };

/** What a user's stage reads and gives. A part that no earlier stage made is missing, or on Kafka empty. */
export type Amended = Classified & Partial<Extraction> & { readonly fields?: Fields };
export const Amended: RecordSchema<Amended> = record('Amended', { ...Extracted.fields, fields: map(FieldValue) });
