import { UsageError } from '../schemas/errors.js';
import { Words } from './words.js';

/** Words that must stand together: as they would in a title, and in a text, whose stop words are not indexed. */
export interface Phrase {
  readonly inTitle: readonly string[];
  readonly inText: readonly string[];
}

const MAX_QUERY_LENGTH = 1000;
const HAN_RUN = /(\p{Script=Han}+)/u;

/** Chinese is typed without spaces. A lone character joins the word before it, as 病 does in 减压病. */
function chineseWords(run: string): string[] {
  const words: string[] = [];
  for (const { segment } of new Intl.Segmenter('zh', { granularity: 'word' }).segment(run)) {
    if (/^[的和与及或]$/.test(segment) && run.length > 1) words.push('');
    else if (words.length > 0 && (segment.length === 1 || words.at(-1)!.length < 2)) words[words.length - 1] += segment;
    else words.push(segment);
  }
  return words;
}

function split(unquoted: string): string[] {
  const simplified = (run: string): string => new Words(run).all().join('');
  return unquoted
    .split(HAN_RUN)
    .flatMap((part, at) => (at % 2 ? chineseWords(simplified(part)) : part.split(/[\s,;，；]+/)));
}

/** A query's phrases, all of which a page should hold. Nothing in a query is syntax but its double quotes. */
export function parseQuery(query: string): Phrase[] {
  if (query.length > MAX_QUERY_LENGTH) throw new UsageError(`A query may have at most ${MAX_QUERY_LENGTH} characters.`);
  const phrases = query
    .split(/["“”]/)
    .flatMap((part, at) => (at % 2 ? part : split(part)))
    .map((phrase) => ({ inTitle: new Words(phrase).all(), inText: new Words(phrase, { dropStopWords: true }).all() }))
    .filter(({ inTitle }) => inTitle.length > 0);
  const telling = phrases.filter(({ inText }) => inText.length > 0);
  return telling.length > 0 ? telling : phrases;
}
