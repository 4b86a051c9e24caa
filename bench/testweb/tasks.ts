/** What a crawler is given, and what it should find. */
import { hash } from 'node:crypto';
import type { Recorded } from './recorded.js';
import type { WebName } from './webs.js';

export interface Task<Page extends Recorded = Recorded> {
  readonly seeds: readonly Page[];
  /** The labelled examples. */
  readonly relevant: readonly Page[];
  readonly other: readonly Page[];
  readonly targets: readonly Page[];
}

/** A crawl is scored up to the fetch that reaches this share of the targets. */
export const RECALL = 0.75;
/** The classes of WebKB whose harvest is reported. */
export const CLASSES = ['course', 'faculty', 'project'];
const UNIVERSITY_HOME = /^\/(index\.html?)?$/;

const pathOf = ({ url }: Recorded): string => new URL(url).pathname;

const inStableOrder = <Page extends Recorded>(pages: readonly Page[]): Page[] =>
  pages
    .map((page) => ({ page, key: hash('sha1', pathOf(page)) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ page }) => page);

function reachable<Page extends Recorded>(pages: readonly Page[], seeds: readonly Page[]): Page[] {
  const byUrl = new Map(pages.map((page) => [page.url, page]));
  const found = new Set(seeds);
  for (const page of found) for (const link of page.links) found.add(byUrl.get(link)!);
  return [...found];
}

/** 20 relevant and 200 other examples. The crawl starts on a page that is about something else. */
function wikiSubject<Page extends Recorded>(pages: readonly Page[], subject: string): Task<Page> {
  const isOn = ({ labels }: Recorded): boolean => labels.includes(subject);
  const shuffled = inStableOrder(pages);
  const relevant = shuffled.filter(isOn).slice(0, 20);
  const other = shuffled.filter((page) => !isOn(page)).slice(0, 200);
  const seeds = pages.filter(({ url }) => url.endsWith('/wiki/United_States'));
  return {
    seeds,
    relevant,
    other,
    targets: reachable(pages, seeds).filter((page) => isOn(page) && !relevant.includes(page)),
  };
}

/** The examples come from the other universities. The crawl starts at the four departments' home pages. */
function webkbClass<Page extends Recorded>(pages: readonly Page[], label: string): Task<Page> {
  const isOn = ({ labels }: Recorded): boolean => labels.includes(label);
  const examples = pages.filter(({ group }) => group === 'misc');
  const seeds = pages.filter(
    (page) => page.group !== 'misc' && page.labels[0] === 'department' && UNIVERSITY_HOME.test(pathOf(page)),
  );
  return {
    seeds,
    relevant: examples.filter(isOn),
    other: examples.filter((page) => !isOn(page)),
    targets: reachable(pages, seeds).filter((page) => page.group !== 'misc' && isOn(page)),
  };
}

/** Without a topic, every page is a seed. */
export function taskOn<Page extends Recorded>(web: WebName, pages: readonly Page[], topic?: string): Task<Page> {
  if (topic === undefined) return { seeds: pages, relevant: [], other: [], targets: [] };
  if (!pages.some(({ labels }) => labels.includes(topic)))
    throw new Error(`No page of ${web} has the label "${topic}".`);
  return (web === 'wiki' ? wikiSubject : webkbClass)(pages, topic);
}
