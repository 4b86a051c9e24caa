/** What a model's examples link to and speak of. A crawl has this evidence before it has fetched a page. */
import type { LabelledPage } from '../corpus.js';
import { WordTable } from './word-table.js';
import { countedWordsOf, phraseOf, wordIn, wordsOf } from './words.js';

/** Of one label's examples. Each array holds a hash, then the number of pages that have it, and so on. */
export interface ExampleLinks {
  readonly pages: number;
  readonly anchors: Uint32Array;
  readonly words: Uint32Array;
}

const PAGES_READ = 200;
const LINKS_READ = 500;

function tally(lists: readonly Iterable<number>[]): Uint32Array {
  const counts = new Map<number, number>();
  for (const list of lists) for (const hash of new Set(list)) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return Uint32Array.from([...counts].flat());
}

export function linksByLabel(examples: readonly LabelledPage[]): Record<string, ExampleLinks> {
  const labels = [...new Set(examples.map(({ label }) => label))];
  const summarize = (name: string): ExampleLinks => {
    const all = examples.filter(({ label }) => label === name);
    const pages = all.filter((_, at) => at % Math.ceil(all.length / PAGES_READ) === 0).map(({ page }) => page);
    return {
      pages: pages.length,
      anchors: tally(
        pages.map(({ links }) => links.slice(0, LINKS_READ).map(({ anchor }) => phraseOf(wordsOf(anchor)))),
      ),
      words: tally(pages.map(({ mainText }) => countedWordsOf(mainText).map(wordIn))),
    };
  };
  return Object.fromEntries(labels.map((label) => [label, summarize(label)]));
}

function summed(lists: readonly Uint32Array[]): WordTable {
  const counts = new WordTable(lists.reduce((sum, pairs) => sum + pairs.length / 2, 0));
  for (const pairs of lists) for (let at = 0; at < pairs.length; at += 2) counts.add(pairs[at], pairs[at + 1]);
  return counts;
}

/** The examples of some labels together. */
export class ExampleCounts {
  readonly anchors: WordTable;
  readonly words: WordTable;
  readonly pages: number;

  constructor(labels: readonly ExampleLinks[]) {
    this.anchors = summed(labels.map(({ anchors }) => anchors));
    this.words = summed(labels.map(({ words }) => words));
    this.pages = labels.reduce((sum, { pages }) => sum + pages, 0);
  }
}
