/** Addresses that look as if a program could make them without end. Whether one does, only its pages can tell. */
import type { Visit } from '../schemas/visit.js';
import { pathOf } from './url.js';

export interface Family {
  readonly kind: 'series' | 'calendar' | 'growing' | 'session' | 'random';
  /** What its addresses have in common, on their host. */
  readonly pattern: string;
}

/** This many links from a seed, a crawl is walking along a chain. */
const SERIES_DEPTH = 1000;
const DEEP_PATH = 5;
const LONG_QUERY = 200;

const MOST_SEGMENTS = 30;
const MOST_REPEATS = 3;

const YEAR = '(19|20)\\d\\d';
const WRITTEN_DATE = `${YEAR}([-/_.]\\d\\d?){1,2}|(\\d\\d?[-/_.]){1,2}${YEAR}|${YEAR}[01]\\d([0-3]\\d)?|1\\d{9}`;
const NAMED_DATE = `(calendar|(?<![a-z])(cal|date|day|week|month|year))s?[=/]-?\\d|[?&]y[ry]?=${YEAR}`;
const DATE = new RegExp(`(?<![a-z\\d])(${WRITTEN_DATE})(?![a-z\\d])|${NAMED_DATE}`, 'i');
const DATE_PARTS =
  /(?<=(calendar|cal|date|day|week|month|year)s?[=/])-?\d+|(?<!\d)(\d\d?|[12]\d{3}|[12]\d{3}[01]\d([0-3]\d)?|[12]\d{9})(?!\d)/gi;
const NAMED_TOKEN = /([?&;](?:sid|[\w.-]*sess(?:ion)?(?:[_-]?id)?|token|nonce)=)[^&;/]+/gi;
const LONG_WORD = /[a-z\d]{8,}/gi;
const LETTERS_AND_DIGITS = /\d[a-z]+\d|[a-z]\d+[a-z]/i;

const isRandom = (word: string): boolean => word.length >= 16 || LETTERS_AND_DIGITS.test(word);

export function familyOf({ url, depth, purpose }: Pick<Visit, 'url' | 'depth' | 'purpose'>): Family | undefined {
  if (purpose !== 'page' && purpose !== 'render') return undefined;
  const address = pathOf(url);
  const folded = address
    .replace(NAMED_TOKEN, '$1*')
    .replace(LONG_WORD, (word) => (/\d/.test(word) && isRandom(word) ? '*' : word));
  if (depth > SERIES_DEPTH) return { kind: 'series', pattern: folded.replace(/\d+/g, '#') };

  const [path, query = ''] = folded.split('?', 2);
  const segments = path.split('/').slice(1);
  const repeats = segments.some((segment, at) => segments.indexOf(segment) < at && /\D/.test(segment));
  if (!repeats && DATE.test(folded)) return { kind: 'calendar', pattern: folded.replace(DATE_PARTS, '#') };
  if (!repeats && folded !== address)
    return { kind: /=\*|\*.*\/./.test(folded) ? 'session' : 'random', pattern: folded };
  if (repeats || segments.length > DEEP_PATH)
    return { kind: 'growing', pattern: `/${segments.slice(0, 2).join('/')}/…` };
  return query.length > LONG_QUERY ? { kind: 'growing', pattern: `${path}?…` } : undefined;
}

const isRepeated = (parts: readonly string[]): boolean =>
  parts.length > MOST_REPEATS &&
  parts.some((part) => /\D/.test(part) && parts.filter((other) => other === part).length > MOST_REPEATS);

/** What is wrong with an address that has grown past any that a person would make. */
export function overgrowthOf(url: string): string | undefined {
  const [path, query = ''] = pathOf(url).split('?', 2);
  const segments = path.split('/').slice(1);
  if (segments.length > MOST_SEGMENTS) return `a path of over ${MOST_SEGMENTS} parts`;
  if (isRepeated(segments)) return `a part of its path comes over ${MOST_REPEATS} times`;
  const parameters = query.split('&').filter((parameter) => /=./.test(parameter) && !/\]=|%5D=/.test(parameter));
  return isRepeated(parameters) ? `a parameter comes over ${MOST_REPEATS} times` : undefined;
}
