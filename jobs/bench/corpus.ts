/** The pages that a benchmark runs on. */
import { below, seededRandom } from '../../learn/random.js';
import { DowserError } from '../../schemas/errors.js';
import { isOutcome, type Response } from '../../schemas/topics.js';
import { statusOf } from '../../web/message.js';
import { readInputs } from '../input/inputs.js';
import { responseOf } from '../input/response-of.js';

const MAX_BYTES = 128 * 2 ** 20;
const SITES = 50;
const HOSTS = 120;
const VOCABULARY = 30_000;
const COMMON = 'the of and to in is that for with as was on by are this from'.split(' ');
const SYLLABLES = [...'bdfghklmnprstv'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

/** A made-up word for each rank below 343,000. The first few are English. */
export const wordOf = (rank: number): string =>
  COMMON[rank] ??
  [rank, rank / SYLLABLES.length, rank / SYLLABLES.length ** 2 + rank]
    .map((digit) => SYLLABLES[Math.floor(digit) % SYLLABLES.length])
    .join('');

/** Linked pages of about 10 kB, whose made-up words follow Zipf's law. They are the same every time. */
export function generatePages(count: number): Response[] {
  const random = seededRandom(1);
  const vocabulary = Array.from({ length: VOCABULARY }, (_, rank) => wordOf(rank));
  const words = (length: number): string =>
    Array.from({ length }, () => vocabulary[Math.floor(VOCABULARY ** random()) - 1]).join(' ');
  const urlOf = (page: number): string => `http://site-${page % SITES}.test/pages/${page}.html`;
  // A tenth of the links lead beyond the corpus, so that the frontier has new URLs to queue.
  const link = (): string => `<a href="${urlOf(below(count * 1.1, random))}">${words(2)}</a>`;
  const section = (): string =>
    `<div class="section"><h2>${words(3)}</h2><p>${words(50)} ${link()} ${words(50)} ${link()}.</p></div>\n`;
  return Array.from({ length: count }, (_, page) => {
    const body = Array.from({ length: 2 + below(21, random) }, section).join('');
    const html = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${words(5)}</title></head><body>${body}</body></html>`;
    return responseOf(urlOf(page), 'Content-Type: text/html\r\n', Buffer.from(html));
  });
}

const movedTo = (url: string, page: Response): Response => ({
  ...page,
  visit: responseOf(url, '', Buffer.alloc(0)).visit,
});

/** The pages several times over. Each copy has hosts of its own, within which its relative links lead. */
export const copiesOf = (pages: readonly Response[], copies: number): Response[] =>
  Array.from({ length: copies }, (_, copy) =>
    pages.map((page) =>
      movedTo(
        page.visit.url.replace(/\/\/([^/]*)/, (_, host: string) => `//${copy}-${host.replace(/\W/g, '-')}.test`),
        page,
      ),
    ),
  ).flat();

/** The pages under new addresses, which are spread evenly over many hosts. */
export const spreadOut = (pages: readonly Response[]): Response[] =>
  pages.map((page, at) => movedTo(`http://host-${at % HOSTS}.test/${at}`, page));

/** The first pages of some inputs, one for each address. They are held in memory, so there is a limit to their size. */
export async function gatherPages(inputs: readonly string[], count: number): Promise<Response[]> {
  const pages = new Map<string, Response>();
  let bytes = 0;
  for await (const { fetched } of readInputs(inputs)) {
    if (isOutcome(fetched) || statusOf(fetched.head) !== 200) continue;
    const url = (fetched.visit.url || `http://files-${pages.size % SITES}.test/${pages.size}`).replace(
      /^https/,
      'http',
    );
    pages.set(url, { ...fetched, visit: responseOf(url, '', Buffer.alloc(0)).visit });
    if (pages.size >= count || (bytes += fetched.body.length) >= MAX_BYTES) break;
  }
  if (pages.size === 0) throw new DowserError(`There are no pages in ${inputs.join(', ')}.`);
  return [...pages.values()];
}
