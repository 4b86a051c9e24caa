import type { Forgotten } from '../schemas/forgotten.js';
import { blankRequest, type StoredRequest } from '../store/request-table.js';
import { hostOf, isCrawlable } from '../web/url.js';
import type { Triage } from './triage.js';

export type { Forgotten };

export const hostIn = (forgotten: Forgotten): string => ('url' in forgotten ? hostOf(forgotten.url) : forgotten.host);

export const covers = (forgotten: Forgotten, url: string): boolean =>
  'url' in forgotten ? url === forgotten.url : isCrawlable(url) && hostOf(url) === forgotten.host;

function erase(triage: Triage, request: StoredRequest): void {
  const { host, state, relevance, relevant } = request;
  triage.tallies.add(host, 'fetched', -Number(state === 'fetched'));
  triage.tallies.add(host, 'scored', -Number(relevance !== undefined));
  triage.tallies.add(host, 'relevant', -Number(relevant ?? false));
  triage.move(request, 'forgotten');
  triage.queues.drop(request);
}

/** Leaves only a URL's hash, or a host's name, by which it is refused from now on. */
export function forgetRequests(triage: Triage, forgotten: Forgotten): void {
  const { requests, notes } = triage.store;
  triage.flush();
  if ('url' in forgotten) {
    const { request } = triage.findOrAdd(forgotten.url, hostIn(forgotten));
    erase(triage, request);
    requests.put({ ...blankRequest(request.turn, request.host, request.id, ''), state: 'forgotten' });
    return notes.clear(request.host, forgotten.url);
  }
  for (const read of requests.ofHost(forgotten.host)) {
    erase(triage, triage.queues.hold(read));
    triage.counts.forgotten--;
    requests.remove(read.host, read.id);
  }
  notes.clear(forgotten.host);
  triage.tallies.forget(forgotten.host);
}

/** Takes the addresses and words of forgotten pages out of the evidence for other URLs. */
export function forgetLinks(triage: Triage, forgotten: Forgotten): void {
  const { queues, store } = triage;
  triage.flush();
  for (const read of store.requests.quoting('url' in forgotten ? forgotten.url : `//${forgotten.host}`)) {
    queues.trim();
    const request = queues.hold(read);
    request.links = request.links.filter(({ from }) => !covers(forgotten, from));
    if (covers(forgotten, request.from)) request.from = '';
    queues.save(request);
  }
}
