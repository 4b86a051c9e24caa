import { UsageError } from '../schemas/errors.js';
import { chineseTerms } from './chinese.js';
import { Words } from './words.js';

/** Words that must stand together: as they would in a title, and in a text, whose stop words are not indexed. */
export interface Phrase {
  /** Terms, a character a byte. */
  readonly inTitle: string;
  readonly inText: string;
}

const MAX_QUERY_LENGTH = 1000;
const HAN_RUN = /(\p{Script=Han}+)/u;

function split(unquoted: string): string[] {
  return unquoted.split(HAN_RUN).flatMap((part, at) => (at % 2 ? chineseTerms(part) : part.split(/[\s,;，；]+/)));
}

export function checkLength(query: string): void {
  if (query.length > MAX_QUERY_LENGTH) throw new UsageError(`A query may have at most ${MAX_QUERY_LENGTH} characters.`);
}

/** A query's phrases, all of which a page should hold. Nothing in a query is syntax but its double quotes. */
export function parseQuery(query: string): Phrase[] {
  checkLength(query);
  const phrases = query
    .split(/["“”]/)
    .flatMap((part, at) => (at % 2 ? part : split(part)))
    .map((phrase) => ({
      inTitle: new Words(phrase).terms().toString('latin1'),
      inText: new Words(phrase, { dropStopWords: true }).terms().toString('latin1'),
    }))
    .filter(({ inTitle }) => inTitle.length > 0);
  const telling = phrases.filter(({ inText }) => inText.length > 0);
  return telling.length > 0 ? telling : phrases;
}
