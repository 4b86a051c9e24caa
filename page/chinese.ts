import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';
import pairs from 'opencc-js/dict/TSCharacters';

let simplified: Uint16Array | undefined;

/** Each traditional character's simplified form, or 0. Both are one UTF-16 unit, so that folding keeps offsets. */
function simplifiedForms(): Uint16Array {
  const forms = new Uint16Array(2 ** 16);
  for (const pair of pairs.split('|'))
    if (pair.length === 3) forms[pair.charCodeAt(0)] = pair[0] === pair[2] ? 0 : pair.charCodeAt(2);
  return forms;
}

const FIRST_HAN = 0x3400;

/** A few characters simplify to one that simplifies again. */
function simplifyUnit(unit: number): number {
  const simpler = unit < FIRST_HAN ? 0 : (simplified ??= simplifiedForms())[unit];
  return simpler ? simplifyUnit(simpler) : unit;
}

/** The text with its traditional characters in their simplified forms. */
export function simplify(text: string): string {
  let simple = '';
  let copied = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = simplifyUnit(text.charCodeAt(at));
    if (unit === text.charCodeAt(at)) continue;
    simple += text.slice(copied, at) + String.fromCharCode(unit);
    copied = at + 1;
  }
  return simple + text.slice(copied);
}

export const HAN_RUN = /([\u3400-\u9fff]+)/;

let jieba: Jieba | undefined;

/** The dictionary takes a sixth of a second and 40 MB, which an English crawl should not pay. */
function loadJieba(): Jieba {
  const require = createRequire(import.meta.url);
  const { Jieba } = require('@node-rs/jieba') as typeof import('@node-rs/jieba');
  // Its `dict` module would read a larger file beside this one, of no use here.
  return Jieba.withDict(readFileSync(require.resolve('@node-rs/jieba/dict.txt')));
}

const MOST_REMEMBERED = 2 ** 18;
/** Recent runs of Han characters, and their words. A site repeats its menus, and each page is read for several purposes. */
const wordsOfRun = new Map<string, string>();
let remembered = 0;

function cutAll(runs: readonly string[]): void {
  // Cut from this copy, the keys do not keep a whole page in memory.
  const lines = `${runs.join('\n')}\n`;
  const words = (jieba ??= loadJieba()).cut(simplify(lines), true).join(' ').split('\n');
  lines.split('\n').forEach((run, at) => wordsOfRun.set(run, words[at]));
  remembered += lines.length;
}

/** Simplifies the Chinese in a text and puts spaces between its words. Other scripts are left as they are. */
export function segment(text: string): string {
  const parts = text.split(HAN_RUN);
  if (remembered > MOST_REMEMBERED) {
    wordsOfRun.clear();
    remembered = 0;
  }
  const unknown = parts.filter((part, at) => at % 2 === 1 && !wordsOfRun.has(part));
  if (unknown.length > 0) cutAll(unknown);
  return parts.map((part, at) => (at % 2 === 1 ? wordsOfRun.get(part) : part)).join(' ');
}

/** Particles and conjunctions that stand alone, and the 的 that the segmenter leaves on some words. */
const PARTICLE = /(?<!\S)[的了着是在和与及或](?!\S)|(?<!目)的(?!\S)/gu;
let segmenter: Intl.Segmenter | undefined;

/**
 * The terms in a short run of Han characters, simplified. The system's segmenter has no dictionary to load, but cuts
 * what it does not know into characters. So those in a row are joined, and one alone joins the word beside it.
 */
export function chineseTerms(run: string): string[] {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  const words = Array.from(segmenter.segment(simplify(run)), ({ segment }) => segment).join(' ');
  const phrases = words.includes(' ') ? words.split(PARTICLE) : [words];
  return phrases.flatMap((phrase) =>
    phrase
      .trim()
      .replace(/(?<=(?<!\S)\S) (?=\S(?!\S))/gu, '')
      .replace(/(?<=^\S) | (?=\S(?!\S))/gu, '')
      .split(' ')
      .filter(Boolean),
  );
}
