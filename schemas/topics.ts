/** The messages that pass between stages. Each is about one visit, and carries only what later stages need. */
import { bytes, floats, record, string, type Infer } from './avro.js';
import { Judgement } from './judgement.js';
import { Page, SparseVector } from './page.js';
import { Extraction } from './records.js';
import { Visit } from './visit.js';

export * from './document.js';
export * from './judgement.js';
export * from './scored.js';
export * from './visit.js';

/** `contentHash` is the SHA-256 of the body once decompressed. `source` is its HTML as UTF-8, if records are to be extracted. */
export const Cleaned = record('Cleaned', { visit: Visit, contentHash: string, page: Page, source: bytes });
export type Cleaned = Infer<typeof Cleaned>;

/** In place of a source that no later stage reads. */
export const NO_SOURCE = new Uint8Array();

export const Tokenized = record('Tokenized', { ...Cleaned.fields, vector: SparseVector });
export type Tokenized = Infer<typeof Tokenized>;

export const Encoded = record('Encoded', { ...Tokenized.fields, concepts: floats });
export type Encoded = Infer<typeof Encoded>;

export const Classified = record('Classified', { ...Cleaned.fields, concepts: floats, judgement: Judgement });
export type Classified = Infer<typeof Classified>;

export const Extracted = record('Extracted', { ...Classified.fields, ...Extraction.fields });
export type Extracted = Infer<typeof Extracted>;
