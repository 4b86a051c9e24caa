/** A row as both indexes keep it, and the forms in which readers give it out. */
import type { Mention } from '../../schemas/entities.js';
import type { Details } from '../../schemas/topics.js';
import type { Change, IndexedPage, LightRow, Row } from '../search-index.js';
import type { Held } from './revision.js';

export interface StoredRow extends Pick<Held, 'outcome' | 'detail' | 'fetchedAt' | 'position' | 'label' | 'relevance'> {
  readonly id: string;
  readonly url: string;
  readonly title: string;
  readonly language: string | null;
  readonly probabilities: Readonly<Record<string, number>>;
}

/** Where there was no page, or the page does not say, a string is null. */
export interface StoredPage extends StoredRow, Pick<Held, 'firstSeenAt' | 'changedAt'> {
  readonly contentHash: string | null;
  readonly date: string | null;
  readonly canonical: string | null;
  /** Only a relevant page has one. */
  readonly fingerprint: string | null;
  readonly keywords: readonly string[];
  readonly details: string | null;
  readonly mentions: readonly Mention[];
  readonly text: string;
}

const timeOf = (ms: number | null): string | null => (ms === null ? null : new Date(ms).toISOString());

function rowOf(stored: StoredRow): Row {
  const { id, url, title, label, relevance, outcome, detail, position, language, probabilities } = stored;
  const fetchedAt = timeOf(stored.fetchedAt)!;
  return { id, url, title, label, relevance, outcome, detail, fetchedAt, position, language, probabilities };
}

export const lightRowOf = (stored: StoredRow, concepts: Float32Array): LightRow =>
  Object.assign(rowOf(stored), { concepts });

export const detailsOf = ({ details }: StoredPage): Details => JSON.parse(details ?? '{}') as Details;

export function pageOf(stored: StoredPage, details = detailsOf(stored)): IndexedPage {
  const { contentHash, date, canonical, keywords, mentions, text } = stored;
  const { meta = {}, headings = [], images = [], records = [], optOuts = [], fields = {} } = details;
  // Spreading the row into a literal would take several times as long.
  return Object.assign(rowOf(stored), {
    contentHash,
    firstSeenAt: timeOf(stored.firstSeenAt),
    changedAt: timeOf(stored.changedAt),
    headline: details.headline || null,
    author: details.author || null,
    date,
    canonical,
    licence: details.licence || null,
    optOuts,
    keywords,
    meta,
    headings,
    images,
    records,
    mentions,
    fields,
    text,
  });
}

/** What became of a page whose `changedAt` is `since` or later. */
export const changeOf = ({ outcome, firstSeenAt }: StoredPage, since: number): Change =>
  outcome === 'gone' ? 'gone' : firstSeenAt! >= since ? 'new' : 'changed';

/** Bytes from another thread or a database need not be aligned, so they are copied. */
export const floatsOf = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);
