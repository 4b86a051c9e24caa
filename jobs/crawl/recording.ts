/** Recorded pages, scored by a model, for strategies to learn from or to be tried on. */
import { Bulletin } from '../../frontier/bulletin.js';
import { MAX_REDIRECTS } from '../../frontier/follow-up.js';
import { scoredOf } from '../../frontier/scored-of.js';
import { learnFrom, type Recording } from '../../frontier/simulation.js';
import { openPlan, type Subject } from '../../frontier/strategies/catalogue.js';
import { DowserError } from '../../schemas/errors.js';
import type { Scored } from '../../schemas/topics.js';
import type { Shelf } from '../../store/shelf.js';
import { classifying, slice } from '../../topology.js';
import { isCrawlable } from '../../web/url.js';
import { eachInput, type InputOptions } from '../input/each-input.js';
import type { SteeringOptions } from '../settings/steering-options.js';

/** All are held in memory. */
const MOST_PAGES = 50_000;

/** Of a URL's copies the latest counts. Links lead straight to where their redirects ended, and so does `finalOf`. */
export async function readRecording(
  options: InputOptions & Pick<SteeringOptions, 'warn'>,
  subject: Subject,
): Promise<{ recording: Recording; finalOf: (url: string) => string }> {
  const pages = new Map<string, Scored>();
  const redirects = new Map<string, string>();
  const flow = slice(classifying, { model: subject.model, focus: subject.focus, device: 'cpu' });
  for await (const item of eachInput(options, flow, (classified) => ({ scored: scoredOf(classified, []) }))) {
    if (!item.url || !isCrawlable(item.url)) continue;
    if ('scored' in item) pages.set(item.url, item.scored);
    else if (item.outcome === 'redirected') redirects.set(item.url, item.detail);
    if (pages.size < MOST_PAGES) continue;
    options.warn?.(`Only the first ${MOST_PAGES} recorded pages are read.`);
    break;
  }
  if (pages.size === 0)
    throw new DowserError(
      `${[options.inputs].flat().join(', ')} holds no page with an address. Give a crawl's folder, a WARC file, or a table with a url column.`,
    );

  const finalOf = (url: string, hops = 0): string =>
    pages.has(url) || !redirects.has(url) || hops > MAX_REDIRECTS ? url : finalOf(redirects.get(url)!, hops + 1);
  for (const [url, page] of redirects.size > 0 ? pages : [])
    pages.set(url, { ...page, links: page.links.map((link) => ({ ...link, url: finalOf(link.url) })) });
  return { recording: pages, finalOf: (url) => finalOf(url) };
}

/** Has a crawl's strategy learn from `learnFrom`, unless it has already learned something of its topic. */
export async function learnAhead(options: SteeringOptions, subject: Subject, shelf: Shelf): Promise<void> {
  const bulletin = new Bulletin(shelf);
  const plan = await openPlan({ ...options, ...subject });
  const known = bulletin.read('analysis')?.advice;
  if (!options.learnFrom || (known?.topic === plan.topic && known.strategy === plan.scorer.name)) return;
  const { recording } = await readRecording({ inputs: options.learnFrom, warn: options.warn }, subject);
  const analysis = learnFrom(recording, plan);
  await bulletin.post('analysis', analysis);
  await bulletin.post('advice', analysis.advice);
}
