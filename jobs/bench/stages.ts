/** Each stage by itself, on one thread. Every function gives the seconds taken over all the pages. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { from, lastValueFrom, mergeMap } from 'rxjs';
import type { buildConnector } from 'undici';
import { Frontier } from '../../frontier/frontier.js';
import { Ledger } from '../../frontier/ledger.js';
import { Embedded } from '../../runtime/embedded.js';
import { parcelsOf, type Parcel } from '../../runtime/parcel.js';
import { DowserError } from '../../schemas/errors.js';
import { isOutcome, type Response, type Scored } from '../../schemas/topics.js';
import { Capture } from '../../store/capture.js';
import { FrontierStore } from '../../store/frontier-store.js';
import { indexing, slice, type ModelSettings } from '../../topology.js';
import { HttpClient } from '../../web/http-client.js';

const CONCURRENCY = 64;

async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Queuing each page, handing it out, settling it, and taking its links. */
export async function timeFrontier(
  dir: string,
  pages: readonly Response[],
  scored: readonly Parcel<Scored>[],
): Promise<number> {
  const store = new FrontierStore(join(dir, 'frontier.db'));
  const ledger = new Ledger(store);
  const frontier = new Frontier(ledger, store, {
    delayMs: 0,
    concurrency: 1,
    maxPages: () => pages.length,
    now: Date.now,
  });
  return secondsOf(() => {
    for (const { visit } of pages) ledger.addSeed(visit.url);
    for (let ticket; (ticket = frontier.next());)
      ticket.done({ visit: ticket.visit, head: 'HTTP/1.1 200 OK\r\n', body: new Uint8Array(), truncated: false });
    for (const { items } of scored) frontier.learn(ledger.learn(items));
    ledger.commit({ fetched: 0, scored: 0, generation: 0 });
  }).finally(() => store.close());
}

export function timeFetch(connect: buildConnector.connector, pages: readonly Response[]): Promise<number> {
  const client = new HttpClient({ connect });
  const get = async ({ visit }: Response): Promise<void> => {
    const fetched = await client.get(visit);
    if (isOutcome(fetched))
      throw new DowserError(`The benchmark's own server did not give ${visit.url}: ${fetched.detail}.`);
  };
  return secondsOf(() => lastValueFrom(from(pages).pipe(mergeMap(get, CONCURRENCY)))).finally(() => client.close());
}

export function timeCapture(dir: string, pages: readonly Response[]): Promise<number> {
  mkdirSync(join(dir, 'capture'));
  const capture = new Capture(join(dir, 'capture'));
  return secondsOf(async () => {
    for (const page of pages) await capture.append([page]);
    capture.sync();
  }).finally(() => capture.close());
}

/** The stages after the capture. One batch is let in at a time, so that no two stages share the processor. */
export async function timeIndexing(
  dir: string,
  pages: readonly Response[],
  settings: ModelSettings,
): Promise<{ seconds: Map<string, number>; scored: Parcel<Scored>[] }> {
  const scored: Parcel<Scored>[] = [];
  const flow = slice(indexing, { ...settings, index: { kind: 'sqlite', path: join(dir, 'index.db') } as const });
  const runtime = await Embedded.start(flow, {
    threads: 1,
    bytesInFlight: 1,
    feedback: (parcel) => scored.push(parcel),
  });
  try {
    await lastValueFrom(from(runtime.run(parcelsOf([pages.map((fetched) => ({ fetched, cursor: 0 }))]))));
    const committing = await secondsOf(() => runtime.commit(0));
    const stages = runtime.metrics.snapshot();
    return {
      scored,
      seconds: new Map(
        stages.map(({ stage, busySeconds }) => [stage, busySeconds + (stage === 'index' ? committing : 0)]),
      ),
    };
  } finally {
    await runtime.close();
  }
}
