import { join } from 'node:path';
import { Subject, VirtualTimeScheduler } from 'rxjs';
import { Frontier } from '../../frontier/frontier.js';
import { Ledger } from '../../frontier/ledger.js';
import { gistOf } from '../../page/gist.js';
import { dueVisits } from '../../stages/frontier.js';
import { FrontierStore } from '../../store/frontier-store.js';
import { folderWith } from './scratch.js';
import { responseTo } from './visits.js';

/**
 * Crawls a made-up web in virtual time. `web` maps a URL to its answer, or to a list of answers given in turn, or is a
 * function of the URL and the time. A response takes `latencyMs`, and scoring it `scoringMs` more.
 */
export function simulate(seeds, web, settings = {}) {
  const { scoringMs = 0, maxPages = 1000, dir = folderWith(), from = 0, until = Infinity, ...options } = settings;
  const scheduler = new VirtualTimeScheduler(undefined, until);
  scheduler.frame = from;
  const now = () => scheduler.now();
  const store = new FrontierStore(join(dir, 'frontier.db'));
  const ledger = new Ledger(store);
  seeds.forEach((seed) => ledger.addSeed(seed));
  ledger.retryFailed();
  const frontier = new Frontier(ledger, store, {
    delayMs: 0,
    concurrency: 1,
    maxPages: () => maxPages,
    now,
    ...options,
  });
  const changes = new Subject();
  const result = { requests: [], refusals: [], ending: undefined, dir };
  let unscored = 0;

  function visit({ visit, asking, refusal, done }) {
    const isRobots = visit.url.endsWith('/robots.txt');
    const given = typeof web === 'function' ? !isRobots && web(visit.url, now()) : web[visit.url];
    const answers = (!refusal && given) || { status: isRobots ? 404 : 200 };
    const {
      body = '',
      links = [],
      relevance = 0.5,
      latencyMs = 10,
      verdict = 'off-topic',
      ...answer
    } = Array.isArray(answers) ? answers.shift() : answers;
    if (refusal) result.refusals.push(`${visit.url} ${refusal.reason}`);
    else result.requests.push([now(), visit.url]);
    const scored = {
      visit,
      judgement: { relevance, verdict },
      gist: gistOf(visit, { text: body }),
      links: links.map((url) => ({ url, anchor: '', context: '' })),
    };
    unscored++;
    scheduler.schedule(() => {
      if (!refusal) asking.onHead?.();
      done(refusal ? { visit, ...refusal } : { ...responseTo(visit.url, body, answer), visit });
      changes.next();
      scheduler.schedule(() => {
        if (visit.purpose !== 'robots') frontier.learn(ledger.learn([refusal ? { visit, ...refusal } : scored]));
        unscored--;
        changes.next();
      }, scoringMs);
    }, latencyMs);
  }
  const isOver = () => frontier.ending && unscored === 0;
  dueVisits(frontier, { changes, now, scheduler, hasRoom: () => true, isOver }).subscribe({
    next: visit,
    complete: () => (result.ending = frontier.ending),
  });
  scheduler.flush();
  ledger.commit(store.cursors());
  store.close();
  return { ...result, pages: result.requests.map(([, url]) => url).filter((url) => !url.endsWith('robots.txt')) };
}

export const timesOf = ({ requests }, part) => requests.filter(([, url]) => url.includes(part)).map(([at]) => at);

export const gapsOf = (times) => times.slice(1).map((time, at) => time - times[at]);
