/** Any number of pages made from real ones, queries on them, and the timing of answers. */
import { readPages } from '../../jobs/input/examples.js';
import { below, seededRandom } from '../../learn/random.js';
import { wordsOfText } from '../../page/terms.js';
import type { Page } from '../../schemas/page.js';
import { quantile } from '../averages.js';

export async function workloadFrom(input: string, seed: number) {
  const pages: Page[] = [];
  for await (const page of readPages([input])) if (page.mainText) pages.push(page);
  const random = seededRandom(seed);
  const anyOf = <T>(items: readonly T[]): T => items[below(items.length, random)];

  /** A page of the usual length and words: about a quarter of the lines of each of four. One in twenty is a copy. */
  function madePage(): Page {
    if (random() < 0.05) return anyOf(pages);
    const lines = [1, 2, 3, 4].flatMap(() =>
      anyOf(pages)
        .mainText.split('\n')
        .filter(() => random() < 0.25),
    );
    return { ...anyOf(pages), mainText: lines.join('\n'), layout: '' };
  }

  /** One to three words of a page, so that a word is asked for as often as it is written. */
  function query(): string {
    const words = wordsOfText(anyOf(pages).mainText).all();
    return Array.from({ length: 1 + below(3, random) }, () => anyOf(words) ?? 'page').join(' ');
  }

  return { anyOf, madePage, query };
}

export async function time(name: string, count: number, ask: () => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  while (times.length < count) {
    const start = performance.now();
    await ask();
    times.push(performance.now() - start);
  }
  const [median, p95, most] = [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(1));
  console.log(`${name}: median ${median} ms, 95th percentile ${p95} ms, most ${most} ms`);
}
