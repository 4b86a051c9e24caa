/** The `lists` set, and the measure of a record against it. */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeHTML } from 'entities';

export interface ListPage {
  readonly name: string;
  readonly path: string;
  /** Settings were chosen on the other pages. Each page is of its own site. */
  readonly isHeldOut: boolean;
  readonly truth: readonly string[];
}

export function listPages(data: string): ListPage[] {
  const truth: Record<string, { records: { text: string }[] }> = JSON.parse(
    readFileSync(join(data, 'lists/ground-truth.json'), 'utf8'),
  );
  return Object.entries(truth).map(([name, { records }]) => ({
    name,
    path: join(data, 'lists', name),
    isHeldOut: hash('sha256', name, 'buffer')[0] % 2 === 1,
    truth: records.map(({ text }) => decodeHTML(text)),
  }));
}

/** The true texts spell out their links' and images' addresses, many of them relative. */
const ADDRESS = /\S*(\/|\?\S|www\.|\.(html?|gif|jpg|cgi|asp|php))\S*/g;

const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .replace(ADDRESS, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );

const dice = (a: Set<string>, b: Set<string>): number =>
  (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size);

/** Each run of a text's lines. */
const passagesOf = (text: string): string[] =>
  text
    .split('\n')
    .slice(0, 12)
    .flatMap((_, start, lines) => lines.slice(start).map((_, more) => lines.slice(start, start + more + 1).join('\n')));

/**
 * Whether each text is right: its words match a true record's at Dice 0.7, and no earlier text has taken that one. A true
 * record is one element, also where the page gives each record several. `inPart` lets some of a text's lines match it.
 */
export function rightAmong(texts: readonly string[], { truth }: ListPage, inPart = false): boolean[] {
  const open = truth.map(wordsOf);
  return texts.map((text) => {
    const forms = [text, ...(inPart ? passagesOf(text) : [])].map(wordsOf);
    const scores = open.map((other) => Math.max(...forms.map((words) => dice(words, other) || 0)));
    const best = Math.max(0.7, ...scores);
    return scores.includes(best) && open.splice(scores.indexOf(best), 1).length > 0;
  });
}
