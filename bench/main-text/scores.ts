// Each set's own measure.
import { Jieba } from '@node-rs/jieba';
import { dict } from '@node-rs/jieba/dict.js';
import { mean } from '../../learn/evaluation/metrics.js';
import { tidy } from '../../page/values.js';
import type { Page } from '../../schemas/page.js';
import type { FullPage, Sample, SnippetPage } from './sets.js';

export type Answer<Labelled = Sample> = readonly [Labelled, text: string];

const jieba = Jieba.withDict(dict);

const withF = (precision: number, recall: number) => ({
  precision,
  recall,
  f: (2 * precision * recall) / (precision + recall),
});

/** Snippets are counted over all pages, and must be found as they are written, apart from the kind of white space. */
function snippetScore(answers: readonly Answer<SnippetPage>[]) {
  let [right, wrong, wanted] = [0, 0, 0];
  for (const [page, text] of answers) {
    const flat = tidy(text);
    const found = (snippets: readonly string[]): number =>
      snippets.filter((snippet) => flat.includes(tidy(snippet))).length;
    right += found(page.with);
    wrong += found(page.without);
    wanted += page.with.length;
  }
  return withF(right / (right + wrong), right / wanted);
}

const sentencesOf = (text: string): string[][] =>
  text
    .split(/\n|(?<=[。！？])|(?<=[.!?])\s/)
    .map((sentence) => jieba.cut(sentence, true).filter((word) => word.trim()))
    .filter((words) => words.length > 0);

/** The places in `a` of a longest subsequence that it shares with `b`. */
function commonPlaces(a: Int32Array, b: Int32Array): number[] {
  const width = b.length + 1;
  const lengths = new Uint16Array((a.length + 1) * width);
  for (let i = 0, cell = width + 1; i < a.length; i++, cell++)
    for (let j = 0; j < b.length; j++, cell++)
      lengths[cell] =
        a[i] === b[j] ? lengths[cell - width - 1] + 1 : Math.max(lengths[cell - width], lengths[cell - 1]);
  const places: number[] = [];
  for (let [i, j] = [a.length, b.length]; i > 0 && j > 0;) {
    if (a[i - 1] === b[j - 1]) places.push((j--, --i));
    else if (lengths[i * width + j - 1] > lengths[(i - 1) * width + j]) j--;
    else i--;
  }
  return places;
}

/** Summary-level ROUGE-L (Lin, 2004): each true sentence is credited with the union of its longest common subsequences. */
export function rougeL(truth: string, text: string) {
  const numbers = new Map<string, number>();
  const numbered = (words: string[]): Int32Array =>
    Int32Array.from(words, (word) => numbers.get(word) ?? numbers.set(word, numbers.size).size - 1);
  const [wanted, given] = [truth, text].map((whole) => sentencesOf(whole).map(numbered));
  const unused = new Int32Array(numbers.size);
  for (const sentence of given) for (const word of sentence) unused[word]++;
  const spellings = new Set(given.map(String));

  let hits = 0;
  for (const sentence of wanted) {
    const places = spellings.has(String(sentence))
      ? sentence.keys()
      : new Set(given.flatMap((other) => commonPlaces(sentence, other)));
    for (const place of places) if (unused[sentence[place]]-- > 0) hits++;
  }
  const lengthOf = (sentences: Int32Array[]): number => sentences.reduce((sum, { length }) => sum + length, 0);
  return withF(hits / (lengthOf(given) || 1), hits / (lengthOf(wanted) || 1));
}

/** F of the mean precision and the mean recall. */
function rougeScore(answers: readonly Answer<FullPage>[]) {
  const scores = answers.map(([page, text]) => rougeL(page.content, text));
  return withF(mean(scores.map(({ precision }) => precision)), mean(scores.map(({ recall }) => recall)));
}

export function printScores(heading: string, answers: readonly Answer[]): void {
  console.log(heading);
  for (const set of ['trafilatura', 'article', 'forum']) {
    const ofSet = answers.filter(([page]) => page.set === set);
    const { precision, recall, f } =
      set === 'trafilatura' ? snippetScore(ofSet as Answer<SnippetPage>[]) : rougeScore(ofSet as Answer<FullPage>[]);
    const figures = `precision ${precision.toFixed(3)}  recall ${recall.toFixed(3)}  F ${f.toFixed(3)}`;
    console.log(`  ${set.padEnd(12)}${String(ofSet.length).padStart(4)} pages  ${figures}`);
  }
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]|\b(and|und)\b/gu, '');

/** Of the pages whose label gives a value: for how many there is an answer, and for how many it has the same letters. */
export function printBylines(answers: readonly (readonly [Sample, Page])[]): void {
  for (const [label, field] of [
    ['title', 'headline'],
    ['author', 'author'],
    ['date', 'date'],
  ] as const) {
    const pairs = answers
      .map(([sample, page]) =>
        [sample.set === 'trafilatura' ? String(sample[label] ?? '') : '', page[field]].map(lettersOf),
      )
      .filter(([truth]) => truth);
    const shareOf = (test: (pair: string[]) => boolean): string =>
      (pairs.filter(test).length / pairs.length).toFixed(3);
    const figures = `answered ${shareOf(([, given]) => given !== '')}  right ${shareOf(([truth, given]) => truth === given)}`;
    console.log(`  ${field.padEnd(12)}${String(pairs.length).padStart(4)} pages  ${figures}`);
  }
}
