import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';
import pairs from 'opencc-js/dict/TSCharacters';

/** Each traditional character's simplified form, where both are one UTF-16 unit, so that folding keeps offsets. */
const SIMPLIFIED = new Map(
  pairs
    .split('|')
    .filter((pair) => pair.length === 3)
    .map((pair) => [pair[0], pair[2]]),
);

/** A few characters simplify to one that simplifies again. */
export function simplifyCharacter(character: string): string {
  const simpler = SIMPLIFIED.get(character) ?? character;
  return simpler === character ? character : simplifyCharacter(simpler);
}

const simplify = (text: string): string => Array.from(text, simplifyCharacter).join('');

const HAN_RUN = /[\u3400-\u9fff]+/g;

let jieba: Jieba | undefined;

/** The dictionary takes a fifth of a second and 60 MB, which an English crawl should not pay. */
function loadJieba(): Jieba {
  const require = createRequire(import.meta.url);
  const { Jieba } = require('@node-rs/jieba') as typeof import('@node-rs/jieba');
  const { dict } = require('@node-rs/jieba/dict') as { dict: Uint8Array };
  return Jieba.withDict(dict);
}

/** Simplifies the Chinese in a text and puts spaces between its words. Other scripts are left as they are. */
export function segment(text: string): string {
  const runs = text.match(HAN_RUN);
  if (!runs) return text;
  jieba ??= loadJieba();
  const segmented = jieba
    .cut(simplify(runs.join('\n')), true)
    .join(' ')
    .split('\n');
  let run = 0;
  return text.replace(HAN_RUN, () => ` ${segmented[run++]} `);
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
