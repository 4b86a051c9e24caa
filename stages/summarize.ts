import { scoredOf } from '../frontier/scored-of.js';
import { countedWordsOf } from '../learn/links/words.js';
import { fingerprintOf } from '../page/fingerprint.js';
import { chineseKeywords, keywordsIn } from '../page/keywords.js';
import { bytesOf, textTermsOf, titleTermsOf, wordsOfText } from '../page/terms.js';
import type { Extraction } from '../schemas/records.js';
import { eachPage, type Stage } from '../schemas/stage.js';
import type { Classified, Details, Document, Fields, Scored } from '../schemas/topics.js';

export interface SummaryOptions {
  /** Let a page be found by the words outside its main text too, where an entity's key often stands. */
  readonly wholePages?: boolean;
}

type Summarized = Classified & Partial<Extraction> & { readonly fields?: Fields };
type Listing = Pick<Document, 'text' | 'keywords' | 'mentions' | 'aside' | 'titleTerms' | 'textTerms' | 'fingerprint'> &
  Pick<Scored, 'words'>;

const EMPTY = Buffer.alloc(0);

function asideOf({ page: { text, mainText }, mentions = [], fields }: Summarized, wholePages: boolean): string {
  const values = mentions.flatMap(({ values }) => values.map((value) => value.text));
  if (fields) values.push(...Object.values(fields).map(String));
  if (!wholePages) return values.join('\n');
  const main = new Set(mainText.split('\n'));
  return [...text.split('\n').filter((line) => !main.has(line)), ...values].join('\n');
}

function listed({ page, mentions = [] }: Summarized, aside: string): Listing {
  const { title, language, mainText } = page;
  const chinese = language === 'zh' ? chineseKeywords(mainText) : undefined;
  const titleTerms = titleTermsOf(title);
  const words = wordsOfText(mainText);
  const text = bytesOf(words);
  const fingerprint = fingerprintOf(page, words);
  const keywords = chinese ?? keywordsIn(words);
  const counted = countedWordsOf(mainText, words);
  const textTerms = textTermsOf(words, aside);
  return { text, words: counted, keywords, mentions, aside, titleTerms, textTerms, fingerprint };
}

function unlisted(mainText: string, isKept: boolean): Listing {
  const [text, words] = [isKept ? Buffer.from(mainText) : EMPTY, countedWordsOf(mainText)];
  return { text, words, keywords: [], mentions: [], aside: '', titleTerms: EMPTY, textTerms: EMPTY, fingerprint: '' };
}

function directionOf(concepts: Float32Array): Uint8Array {
  let squares = 0;
  for (let at = 0; at < concepts.length; at++) squares += concepts[at] ** 2;
  if (!(squares > 0)) return EMPTY;
  const bytes = Buffer.allocUnsafe(concepts.byteLength);
  const direction = new Float32Array(bytes.buffer, bytes.byteOffset, concepts.length);
  const scale = 1 / Math.sqrt(squares);
  for (let at = 0; at < concepts.length; at++) direction[at] = concepts[at] * scale;
  return bytes;
}

/** Does the part of indexing that any number of threads can share: a relevant page's terms, keywords and fingerprint. */
export function summarize({ wholePages = false }: SummaryOptions = {}): Stage<Summarized, Document & Scored> {
  return eachPage((classified) => {
    const { contentHash, judgement, page, concepts, records, fields } = classified;
    const { language, date, canonical, meta, headings, images, headline, author, licence, optOuts, layout } = page;
    const isRelevant = judgement.verdict === 'relevant';
    // A page that asks not to be indexed has a row, but its text is only in the capture.
    const isKept = isRelevant || page.kind !== 'noindex';
    const details: Details = { meta, headings, images, headline, author, licence, optOuts, layout, records, fields };
    const listing = isRelevant ? listed(classified, asideOf(classified, wholePages)) : unlisted(page.mainText, isKept);
    return Object.assign(scoredOf(classified, listing.keywords, listing.words), listing, {
      contentHash,
      language,
      date,
      canonical,
      hasImages: images.length > 0,
      details: JSON.stringify(isKept ? details : { licence, optOuts }),
      concepts: directionOf(concepts),
    });
  });
}
