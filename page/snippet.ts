import type { Phrase } from './query.js';
import { TERM_BYTES, Words } from './words.js';

export interface Snippet {
  readonly snippet: string;
  readonly highlights: readonly (readonly [number, number])[];
}

interface Match {
  readonly phrase: number;
  readonly start: number;
  readonly end: number;
}

const LENGTH = 200;
const LEAD = 40;
/** For each phrase: enough to find a good passage, without weighing every mention in a long text. */
const MAX_MATCHES = 100;

/** The matches in order, without any that overlaps an earlier one. */
function matchesIn(text: string, phrases: readonly Phrase[]): Match[] {
  const words = new Words(text, { dropStopWords: true, spans: true });
  const terms = words.terms().toString('latin1');
  const matches: Match[] = [];
  for (const [phrase, { inText }] of phrases.entries()) {
    for (let at = -1, found = 0; inText && found < MAX_MATCHES && (at = terms.indexOf(inText, at + 1)) >= 0; found++) {
      const [first, last] = [at / TERM_BYTES, (at + inText.length) / TERM_BYTES - 1];
      matches.push({ phrase, start: words.spanAt(first)[0], end: words.spanAt(last)[1] });
    }
  }
  let reached = 0;
  return matches.sort((a, b) => a.start - b.start).filter(({ start, end }) => start >= reached && (reached = end));
}

/** Moves a cut to a nearby space, and off the middle of a surrogate pair. */
function cutNear(text: string, at: number, direction: 1 | -1): number {
  if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length));
  for (let step = 0; step < 15; step++) if (/\s/.test(text[at + step * direction] ?? '')) return at + step * direction;
  return /[\udc00-\udfff]/.test(text[at]) ? at + direction : at;
}

/** The first passage that holds the most of a query's phrases, or else the text's start. */
export function snippetOf(text: string, phrases: readonly Phrase[]): Snippet {
  const matches = matchesIn(text, phrases);
  const within = (from: number, to: number): Match[] => matches.filter(({ start, end }) => start >= from && end <= to);
  const variety = ({ start }: Match): number =>
    new Set(within(start, start + LENGTH - LEAD).map(({ phrase }) => phrase)).size;
  const varieties = matches.map(variety);
  const first = matches[varieties.indexOf(Math.max(...varieties))]?.start ?? 0;

  const lineStart = first > 0 ? text.lastIndexOf('\n', first - 1) + 1 : 0;
  let from = first - lineStart <= LEAD ? lineStart : cutNear(text, first - LEAD, 1);
  if (text[from] === ' ') from++;
  const to = cutNear(text, from + LENGTH, -1);
  const opening = from > lineStart ? '…' : '';
  const shift = opening.length - from;
  return {
    snippet: `${opening}${text.slice(from, to).replaceAll('\n', ' ')}${to < text.length ? '…' : ''}`,
    highlights: within(from, to).map(({ start, end }) => [start + shift, end + shift]),
  };
}
