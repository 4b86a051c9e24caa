/** A crawl of pages that are already scored, through the same ledger and the same learning as a real one. */
import TinyQueue from 'tinyqueue';
import type { Scored } from '../schemas/topics.js';
import { FrontierStore, type Request } from '../store/frontier-store.js';
import { Analyse, type SavedAnalysis } from './analyse.js';
import { Ledger } from './ledger.js';
import { unscoredAllowed } from './priority.js';
import { Strategy, type Plan } from './strategies/strategy.js';

/** Pages by their address. */
export type Recording = ReadonlyMap<string, Scored>;

const ANSWER = { head: 'HTTP/1.1 200 OK\r\n', body: new Uint8Array(), truncated: false };

/** Gives the best request of all hosts, with no thought of politeness. */
function bestOf(ledger: Ledger): () => Request | undefined {
  const offers = new TinyQueue<{ host: string; priority: number; order: number }>(
    [],
    (a, b) => b.priority - a.priority || a.order - b.order,
  );
  const offered = new Map<string, number>();
  let order = 0;
  ledger.onWaiting = (host, priority) => {
    if (priority <= (offered.get(host) ?? -Infinity)) return;
    offered.set(host, priority);
    offers.push({ host, priority, order: order++ });
  };
  return () => {
    for (let offer; (offer = offers.pop());) {
      if (offered.get(offer.host) !== offer.priority) continue;
      offered.delete(offer.host);
      const request = ledger.peek(offer.host);
      if (request) ledger.onWaiting(request.host, request.priority);
      if (request && request.priority >= offer.priority) return request;
    }
    return undefined;
  };
}

/**
 * Gives the pages in the order in which a strategy would fetch them. Links that leave the recording are not followed.
 * Scores come back as late as a real crawl ever lets them.
 */
export function* simulateCrawl(
  recording: Recording,
  seeds: readonly string[],
  plan: Plan,
  learned?: SavedAnalysis,
): Generator<Scored> {
  const store = new FrontierStore(':memory:');
  const ledger = new Ledger(store, { strategy: new Strategy(plan) });
  const analyse = new Analyse(plan, learned);
  const next = bestOf(ledger);
  const unscored: Scored[] = [];
  const scoreOne = (): void => {
    const advice = analyse.learn(ledger.learn(unscored.splice(0, 1)));
    if (advice) ledger.follow(advice);
  };
  try {
    ledger.follow(analyse.advice);
    for (const seed of seeds) if (recording.has(seed)) ledger.addSeed(seed);
    while (ledger.counts.waiting + unscored.length > 0) {
      const request = unscored.length < unscoredAllowed(ledger.counts.fetched) ? next() : undefined;
      if (!request) {
        scoreOne();
        continue;
      }
      const page = recording.get(request.url)!;
      const visit = { ...page.visit, depth: request.depth };
      ledger.take(request);
      ledger.settle(request, { visit, ...ANSWER });
      unscored.push({ ...page, visit, links: page.links.filter(({ url }) => recording.has(url)) });
      yield unscored.at(-1)!;
    }
  } finally {
    store.close();
  }
}

/** What a strategy learns from recorded pages. They are taken breadth first, so that links come before their targets. */
export function learnFrom(recording: Recording, plan: Plan): SavedAnalysis {
  const analyse = new Analyse(plan);
  const depths = new Map<string, number>();
  for (const root of recording.keys()) {
    if (depths.has(root)) continue;
    const line = [root];
    depths.set(root, 0);
    for (const url of line) {
      const page = recording.get(url)!;
      const depth = depths.get(url)!;
      analyse.learn([{ ...page, visit: { ...page.visit, depth } }]);
      for (const link of page.links) {
        if (!recording.has(link.url) || depths.has(link.url)) continue;
        depths.set(link.url, depth + 1);
        line.push(link.url);
      }
    }
  }
  return analyse.save();
}
