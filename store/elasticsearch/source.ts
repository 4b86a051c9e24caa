/** A URL's row as an Elasticsearch document. */
import { hash } from 'node:crypto';
import { bandsOf } from '../../page/fingerprint.js';
import { spellTerms, textTermsOf, titleTermsOf, wordsOfText } from '../../page/terms.js';
import { TERM_BYTES } from '../../page/words.js';
import { isOutcome, type Document, type Outcome } from '../../schemas/topics.js';
import { hostOf } from '../../web/url.js';
import { factsOf } from '../search/facts.js';
import type { History } from '../search/revision.js';
import { floatsOf, type StoredPage } from '../search/stored.js';

/** What the server keeps, and gives back. */
export interface Source extends Omit<StoredPage, 'fingerprint'>, History {
  readonly host: string;
  readonly month?: string;
  readonly hasImages?: boolean;
  /** What follows `text`, in a very long page. */
  readonly moreText?: string;
  readonly aside?: string;
  readonly textHash?: string;
  readonly bands?: readonly string[];
  readonly concepts?: readonly number[];
}

/** The server holds a page's distinct words in its heap while it indexes them, and millions would end a small one. */
const MAX_ANALYSED_LENGTH = 1_000_000;
const MAX_TERM_BYTES = 200_000 * TERM_BYTES;

export const textOf = ({ text, moreText = '' }: Source): string => text + moreText;

export const storedOf = (source: Source): StoredPage => ({
  ...source,
  text: textOf(source),
  fingerprint: source.bands?.join(' ') || null,
});

/** The cut never falls within a surrogate pair. */
function textFieldsOf(utf8: Uint8Array): Pick<Source, 'text' | 'moreText'> {
  const text = Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length).toString();
  if (text.length <= MAX_ANALYSED_LENGTH) return { text };
  const cut = MAX_ANALYSED_LENGTH - Number(text.codePointAt(MAX_ANALYSED_LENGTH - 1)! > 0xffff);
  return { text: text.slice(0, cut), moreText: text.slice(cut) };
}

export const textHashOf = ({ title, text }: Document): string =>
  hash('sha1', Buffer.concat([Buffer.from(`${title}\n`), text]), 'base64');

const NO_PAGE = {
  label: null,
  relevance: null,
  probabilities: {},
  language: null,
  contentHash: null,
  date: null,
  canonical: null,
  title: '',
  text: '',
  details: null,
  keywords: [],
  mentions: [],
};

/** The parts that make a page searchable are left out unless it is relevant. */
export function withHistory(source: Omit<Source, keyof History>, history: History): Source {
  const { outcome, detail, firstSeenAt, changedAt, wasRelevant } = history;
  const unlisted = outcome !== 'relevant' && { bands: [], mentions: [] };
  return Object.assign({}, source, { outcome, detail, firstSeenAt, changedAt, wasRelevant }, unlisted);
}

export function sourceOf(item: Document | Outcome, history: History): Source {
  const { id, url, fetchedAt, position } = item.visit;
  const visit = { id, url, host: hostOf(url), fetchedAt, position };
  if (isOutcome(item)) return withHistory({ ...visit, ...NO_PAGE }, history);
  const { judgement, title, language, contentHash, hasImages, keywords, details, mentions, aside, text } = item;
  const concepts: number[] = [];
  for (const value of floatsOf(item.concepts)) concepts.push(Math.round(value * 1e4) / 1e4);
  const page = {
    label: judgement.label,
    relevance: judgement.relevance,
    probabilities: judgement.probabilities,
    date: item.date || null,
    month: (item.date || new Date(fetchedAt).toISOString()).slice(0, 7),
    canonical: item.canonical || null,
    textHash: textHashOf(item),
    bands: bandsOf(item.fingerprint),
    concepts: concepts.length > 0 ? concepts : undefined,
  };
  const copied = { title, language, contentHash, hasImages, keywords, details, mentions, aside };
  return withHistory(Object.assign(visit, copied, page, textFieldsOf(text)), history);
}

/** A bulk's line for a document, with the fields that are indexed and not kept. `terms` saves making them again. */
export function lineOf(source: Source, terms?: Pick<Document, 'titleTerms' | 'textTerms'>): string {
  const { outcome, title, text, aside = '', language, mentions } = source;
  if (outcome !== 'relevant') return JSON.stringify(source);
  const textTerms = terms?.textTerms ?? textTermsOf(wordsOfText(textOf(source)), aside);
  const indexed = {
    titleTerms: spellTerms(terms?.titleTerms ?? titleTermsOf(title)),
    textTerms: spellTerms(textTerms.subarray(0, MAX_TERM_BYTES)),
    chinese: language === 'zh' ? [title, text] : undefined,
    facts: Object.fromEntries([...factsOf(mentions)].map(([field, values]) => [field, [...values]])),
  };
  return JSON.stringify(Object.assign({}, source, indexed));
}
