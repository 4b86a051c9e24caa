import { firstValueFrom, of } from 'rxjs';
import type { Page } from '../../schemas/page.js';
import { pagesOf } from '../../schemas/stage.js';
import type { Document } from '../../schemas/topics.js';
import { summarize } from '../../stages/summarize.js';
import { generationOn, indexServerAt, type IndexAddress } from '../../store/index-address.js';
import { createIndex, dropIndex } from '../../store/indexes.js';
import { inScratchFolder } from '../../jobs/scratch.js';
import { requestId } from '../../web/url.js';

const LABELS = ['course', 'department', 'faculty', 'other', 'project', 'staff', 'student'];

/** Pages as the index takes them, all relevant. They are numbered from `first`, and spread over 1,000 hosts and 2 years. */
export async function documentsOf(pages: readonly Page[], first = 0): Promise<Document[]> {
  const classified = pages.map((page, at) => {
    const number = first + at;
    const url = `http://site-${number % 1000}.test/${number}`;
    const fetchedAt = Date.UTC(2024, 0) + number * 63_000;
    const label = LABELS[number % LABELS.length];
    return {
      visit: { id: requestId(url), url, purpose: 'page', fetchedAt, depth: 0, position: number } as const,
      contentHash: String(number),
      page,
      source: new Uint8Array(),
      concepts: Float32Array.from({ length: 128 }, (_, unit) => Math.sin(number * (unit + 1))),
      judgement: { label, probabilities: { [label]: 1 }, relevance: 1, verdict: 'relevant' } as const,
    };
  });
  return pagesOf(await firstValueFrom(of(classified).pipe(summarize())));
}

export const numberOf = (url: string): number => Number(url.slice(url.lastIndexOf('/') + 1));

/** Runs a job on a new index, on a server if one is named, and drops it. */
export const withIndex = <T>(server: string | undefined, job: (address: IndexAddress) => Promise<T>): Promise<T> =>
  inScratchFolder(async (dir) => {
    const address: IndexAddress = server
      ? generationOn(indexServerAt(server, 'bench'), 1)
      : { kind: 'sqlite', path: `${dir}/index.db` };
    await createIndex(address);
    return job(address).finally(() => dropIndex(address));
  });
