/** The test web's harvest tasks, scored once and kept in a folder, so that strategies can be tried on them in moments. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { scoredOf } from '../../frontier/scored-of.js';
import { simulateCrawl, type Recording } from '../../frontier/simulation.js';
import type { LinkScorer } from '../../frontier/strategies/link-scorer.js';
import { Reader } from '../../frontier/strategies/reading.js';
import { planTraining } from '../../jobs/training/plan.js';
import { Guide } from '../../learn/links/guide.js';
import { judgeVectors, openModel, type ModelParameters } from '../../learn/model.js';
import { below, seededRandom } from '../../learn/random.js';
import { trainModel } from '../../learn/train.js';
import { readHtml } from '../../page/read.js';
import type { Page } from '../../schemas/page.js';
import type { Classified, Scored } from '../../schemas/topics.js';
import { normalizeUrl, requestId } from '../../web/url.js';
import type { Recorded } from '../testweb/recorded.js';
import { CLASSES, RECALL, taskOn } from '../testweb/tasks.js';
import { readWeb } from '../testweb/webs.js';
import { DESCRIPTIONS } from '../wikispeedia.js';

type Web = 'wiki' | 'webkb';

/** What the test web gives a crawler and expects of it, by address, with the model that its examples make. */
interface Topic extends Record<'seeds' | 'relevant' | 'targets', string[]> {
  readonly parameters: ModelParameters;
  readonly relevances: number[];
}

export interface Task {
  readonly name: string;
  readonly web: Web;
  readonly recording: Recording;
  readonly seeds: readonly string[];
  readonly targets: ReadonlySet<string>;
  /** The relevant examples, which count neither way. */
  readonly given: ReadonlySet<string>;
  readonly reader: Reader;
}

const [data, cache] = process.argv.slice(2, 4).map((path) => resolve(path));
if (!cache) throw new Error('Give the folder of public data, and a folder to keep scores in.');
mkdirSync(cache, { recursive: true });

const memory = new Map<string, unknown>();

async function once<T>(name: string, make: () => Promise<T>): Promise<T> {
  if (!memory.has(name)) memory.set(name, await make());
  return memory.get(name) as T;
}

const kept = <T>(name: string, make: () => Promise<T>): Promise<T> =>
  once(name, async () => {
    if (!existsSync(join(cache, name))) writeFileSync(join(cache, name), serialize(await make()));
    return deserialize(readFileSync(join(cache, name))) as T;
  });

const parsedWeb = (web: Web): Promise<(Recorded & { page: Page })[]> =>
  once(`parsed ${web}`, async () =>
    readWeb(web, data).map((entry) => ({ ...entry, page: readHtml(entry.body.toString(), normalizeUrl(entry.url)) })),
  );

const pagesOf = (web: Web): Promise<(Scored & Pick<Recorded, 'group'>)[]> =>
  kept(web, async () =>
    (await parsedWeb(web)).map(({ page, group }) => {
      const visit = { id: requestId(page.url), url: page.url, purpose: 'page', fetchedAt: 0, depth: 0, position: 0 };
      return { ...scoredOf({ visit, page, judgement: {} } as Classified, []), group };
    }),
  );

const topicOf = (web: Web, label: string): Promise<Topic> =>
  kept(`${web}-${label}`, async () => {
    const pages = await parsedWeb(web);
    const task = taskOn(web, pages, label);
    const examples = (['relevant', 'other'] as const).flatMap((label) =>
      task[label].map(({ page }) => ({ label, page })),
    );
    const parameters = await trainModel(examples, await planTraining({ examples: '', device: 'cpu' }));
    const model = await openModel(parameters, 'cpu');
    const chances = await judgeVectors(
      model,
      pages.map(({ page }) => model.vectorize(page)),
    );
    const [seeds, relevant, targets] = [task.seeds, task.relevant, task.targets].map((list) =>
      list.map(({ page }) => page.url),
    );
    return {
      parameters,
      relevances: chances.map((row) => row[model.labels.indexOf('relevant')]),
      seeds,
      relevant,
      targets,
    };
  });

export interface Variation {
  /** Keeps only these universities, and the pages from elsewhere. */
  readonly groups?: readonly string[];
  /** Starts from an unrelated page that is drawn with this seed. */
  readonly start?: number;
}

export async function taskOf(web: Web, label: string, { groups, start }: Variation = {}): Promise<Task> {
  const [pages, topic] = [await pagesOf(web), await topicOf(web, label)];
  const recording = new Map<string, Scored>();
  pages.forEach((page, at) => {
    const relevance = topic.relevances[at];
    const judgement = {
      label,
      probabilities: {},
      relevance,
      verdict: relevance >= 0.5 ? 'relevant' : 'off-topic',
    } as const;
    if (!groups || ['misc', ...groups].includes(page.group!)) recording.set(page.visit.url, { ...page, judgement });
  });
  const unrelated = [...recording.values()].filter(
    ({ judgement, links }) => judgement.relevance < 0.01 && links.length >= 80,
  );
  const seeds = start
    ? [unrelated[below(unrelated.length, seededRandom(start * 100 + label.length))].visit.url]
    : topic.seeds.filter((url) => recording.has(url));
  const reached = new Set(seeds);
  for (const url of reached)
    for (const link of recording.get(url)!.links) if (recording.has(link.url)) reached.add(link.url);
  const focus = { labels: ['relevant'], minRelevance: 0.5 };
  const reader = new Reader(() => new Guide({ parameters: topic.parameters, focus }));
  const targets = new Set(topic.targets.filter((url) => reached.has(url)));
  return { name: label, web, recording, seeds, targets, given: new Set(topic.relevant), reader };
}

/** The test web's `harvestRate`. A crawl that falls below `floor` is given up, at the rate that it then has. */
export function harvestOf({ recording, seeds, targets, given }: Task, scorer: LinkScorer, floor = 0): number {
  const needed = Math.ceil(RECALL * targets.size);
  let [fetched, found] = [0, 0];
  for (const { visit } of simulateCrawl(recording, seeds, { scorer, topic: '' })) {
    fetched += Number(!given.has(visit.url));
    found += Number(targets.has(visit.url));
    if (found === needed || needed / fetched < floor) return found / fetched;
  }
  return 0;
}

const all = (web: Web, labels: string[], ...variations: Variation[]): Promise<Task[]> =>
  labels
    .flatMap((label) => variations.map((variation) => () => taskOf(web, label, variation)))
    .reduce(async (tasks, next) => [...(await tasks), await next()], Promise.resolve<Task[]>([]));

const TUNING = [
  'Mammals',
  'Plants',
  'Physics',
  'Religion',
  'Music',
  'IT',
  'Geology_and_geophysics',
  'Food_and_agriculture',
  'Railway_transport',
  'African_Geography',
];

/** Settings are chosen on the `tuning` sets alone. */
export const SETS = {
  'wiki tuning': () => all('wiki', TUNING, {}, { start: 1 }),
  'webkb tuning': () =>
    all(
      'webkb',
      [...CLASSES, 'student'],
      { groups: ['cornell', 'texas'] },
      { groups: ['cornell'] },
      { groups: ['texas'] },
    ),
  wiki: () => all('wiki', Object.keys(DESCRIPTIONS), {}),
  webkb: () => all('webkb', CLASSES, {}),
  'webkb held out': () => all('webkb', CLASSES, { groups: ['washington', 'wisconsin'] }),
};
