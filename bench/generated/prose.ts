/** Endless text whose words follow Zipf's law, cheap enough to make as it is served. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { wordOf } from '../../jobs/bench/corpus.js';
import { below, seededRandom, type Random } from '../../learn/random.js';
import type { Web } from './webs.js';

export const SUBJECTS = 4;
const VOCABULARY = 200_000;
const WORDS_A_SUBJECT = 200_000;
/** The share of words that a subject has for itself. */
const JARGON = 0.15;
const ENDINGS = ['', '', '', '', 's', 's', 'ed', 'ing', 'tion', 'ly', 'er'];

/** A whole number under `bound`, with the chance of n in proportion to 1 / (n + offset). */
export const zipf = (bound: number, random: Random, offset = 1): number =>
  Math.floor(offset * (bound / offset + 1) ** random() - offset);

const englishWord = (rank: number): string => wordOf(rank) + (rank > 50 ? ENDINGS[rank % ENDINGS.length] : '');

/** The words of jieba's dictionary, commonest first. */
function chineseWords(): string[] {
  const lines = readFileSync(createRequire(import.meta.url).resolve('@node-rs/jieba/dict.txt'), 'utf8')
    .trim()
    .split('\n');
  const entries = lines.map((line) => line.split(' ')).map(([word, count]) => ({ word, count: Number(count) }));
  return entries.sort((a, b) => b.count - a.count).map(({ word }) => word);
}

/** Phrases are cut from one long text a subject, at random places. */
export class Prose {
  readonly #texts: { text: string; starts: Uint32Array }[];
  readonly #space: string;
  readonly #marks: string;

  constructor(language: Web['language']) {
    [this.#space, this.#marks] = language === 'zh' ? ['', '，。'] : [' ', ',.'];
    const vocabulary =
      language === 'zh' ? chineseWords() : Array.from({ length: VOCABULARY }, (_, rank) => englishWord(rank));
    this.#texts = Array.from({ length: SUBJECTS }, (_, subject) => {
      const random = seededRandom(subject);
      const rank = (): number =>
        random() < JARGON ? 1000 + zipf(5000, random) * SUBJECTS + subject : zipf(VOCABULARY, random, 2);
      const words = Array.from({ length: WORDS_A_SUBJECT }, () => vocabulary[rank()] + this.#space);
      const starts = new Uint32Array(words.length);
      for (let word = 1; word < words.length; word++) starts[word] = starts[word - 1] + words[word - 1].length;
      return { text: words.join(''), starts };
    });
  }

  phrase(words: number, subject: number, random: Random): string {
    const { text, starts } = this.#texts[subject];
    const first = below(starts.length - words, random);
    return text.slice(starts[first], starts[first + words] - this.#space.length);
  }

  /** One in ten holds a name from a boundless stock, so that the vocabulary never stops growing. */
  sentence(subject: number, random: Random): string {
    const clause = (): string => this.phrase(4 + below(10, random), subject, random);
    const name = random() < 0.1 ? `${wordOf(zipf(VOCABULARY, random, 100))}${wordOf(zipf(1000, random))} ` : '';
    const text = `${clause()}${this.#marks[0]}${this.#space}${name}${clause()}${this.#marks[1]}${this.#space}`;
    return text[0].toUpperCase() + text.slice(1);
  }
}
