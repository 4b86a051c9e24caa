import { followUp, MAX_REDIRECTS } from '../../frontier/follow-up.js';
import type { Fetched } from '../../schemas/topics.js';
import { Capture } from '../../store/capture.js';
import { readCapture } from '../../store/capture-reader.js';
import { MemoryShelf } from '../../store/shelf.js';
import { Fetcher } from '../crawl/fetcher.js';
import { scratchFolder } from '../scratch.js';

/** Where each URL's last visit lies in the capture. */
async function fetchInto(dir: string, urls: readonly string[]): Promise<Map<string, [from: number, to: number]>> {
  const capture = new Capture(dir);
  const fetcher = await Fetcher.open({ dir, capture, shelf: new MemoryShelf() }, urls, { maxPages: Infinity });
  const spans = new Map<string, [number, number]>();
  const note = async (): Promise<void> => {
    for await (const entries of capture.follow(0)) {
      for (const { fetched, cursor } of entries)
        if (fetched) spans.set(fetched.visit.url, [fetched.visit.position, cursor]);
    }
  };
  try {
    await Promise.all([fetcher.run(new AbortController().signal).finally(() => capture.seal()), note()]);
    return spans;
  } finally {
    await fetcher.close();
    capture.close();
  }
}

/** Fetches some pages with a crawl's manners, following redirects and no links, and gives them in order. */
export async function* download(urls: readonly string[]): AsyncGenerator<Fetched> {
  const [dir, remove] = scratchFolder();
  try {
    const spans = await fetchInto(dir, urls);
    const endOf = (url: string, hops: number): Fetched => {
      const [{ fetched }] = readCapture(dir, ...spans.get(url)!);
      const next = followUp(fetched!, Infinity);
      return next.kind === 'redirect' && hops <= MAX_REDIRECTS ? endOf(next.url, hops + 1) : fetched!;
    };
    for (const url of urls) yield endOf(url, 0);
  } finally {
    remove();
  }
}
