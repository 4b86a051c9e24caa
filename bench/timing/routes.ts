/** Every route of the console's API, on the crawls that the commands made. */
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ROUTES } from '../../console/routes/index.js';
import type { Task } from '../../console/tasks.js';
import { wordOf } from '../../jobs/bench/corpus.js';
import { median } from '../averages.js';
import { openConsole, type Client, type Given } from './console.js';
import type { Inputs } from './inputs.js';

/** Milliseconds. Some answers are kept for a while, so the first is given apart. */
export interface Timing {
  readonly first: number;
  readonly later?: number;
}

type RouteName = keyof typeof ROUTES | 'GET /api/openapi.json';
type Hits = { hits: { id: string; url: string }[] };

const REPEATS = 10;
const LABELLED = 20;

class Stopwatch {
  constructor(
    readonly client: Client,
    private readonly timings: Map<string, Timing>,
  ) {}

  async once<Answer>(name: string, job: () => Promise<Answer>): Promise<Answer> {
    const start = performance.now();
    const answer = await job();
    this.timings.set(name, { first: performance.now() - start });
    return answer;
  }

  single<Answer>(route: RouteName, given?: Given): Promise<Answer> {
    return this.once(route, () => this.client.ask<Answer>(route, given));
  }

  /** Asks a route once with each of some parameters, or else several times with the same. */
  async repeat(route: RouteName, given: Given | readonly Given[] = {}, note = ''): Promise<void> {
    const times: number[] = [];
    for (const each of Array.isArray(given) ? given : new Array(REPEATS).fill(given)) {
      const start = performance.now();
      await this.client.ask(route, each);
      times.push(performance.now() - start);
    }
    this.timings.set(route + note, { first: times[0], later: median(times.slice(1)) });
  }

  /** Starts a task, and waits for its end. */
  task(route: RouteName, given?: Given): Promise<Task> {
    return this.once(`${route}, to the task's end`, async () => {
      let task = await this.client.ask<Task>(route, given);
      while (task.state === 'running')
        task = await setTimeout(50).then(() => this.client.ask<Task>('GET /api/tasks/:id', { id: task.id }));
      if (task.error) throw new Error(`${route}: ${task.error}`);
      return task;
    });
  }
}

async function timeReading(watch: Stopwatch): Promise<void> {
  const plain = [
    'openapi.json',
    'crawl',
    'crawl/harvest',
    'crawl/hosts',
    'crawl/causes',
    'labels/next',
    'models',
  ] as const;
  for (const path of plain) await watch.repeat(`GET /api/${path}`);
  await watch.repeat('POST /api/session');
  const queries = Array.from({ length: REPEATS }, (_, at) => ({ q: `${wordOf(20 + at)} ${wordOf(17 + 3 * at)}` }));
  await watch.repeat('GET /api/search', queries);
  await watch.repeat(
    'GET /api/search',
    queries.map((query) => ({ ...query, facets: true })),
    ', with facets',
  );
  await watch.repeat('GET /api/search', { facets: true }, ', everything, with facets');
  const ids = (await watch.client.ask<Hits>('GET /api/search')).hits.map(({ id }) => ({ id }));
  for (const path of ['', '/similar', '/copy'] as const) await watch.repeat(`GET /api/pages/:id${path}`, ids);
  await watch.single('GET /api/export');
}

async function timeRetraining(watch: Stopwatch): Promise<void> {
  const { hits } = await watch.client.ask<Hits>('GET /api/search', { limit: LABELLED });
  await watch.repeat(
    'PUT /api/labels/:id',
    hits.map(({ id }, at) => ({ id, label: at % 2 ? 'other' : 'relevant' })),
  );
  await watch.repeat('GET /api/labels');
  await watch.repeat('GET /api/labels/examples');
  await watch.task('POST /api/models');
  const modelsNow = () =>
    watch.client.ask<{ models: { id: number }[]; generations: { id: number }[]; live: number }>('GET /api/models');
  const { models, live } = await modelsNow();
  const { id } = models.at(-1)!;
  await watch.task('POST /api/models/compare', { models: [id] });
  await watch.task('POST /api/models/:id/replay', { id });
  const built = (await modelsNow()).generations.at(-1)!;
  await watch.task('POST /api/generations/:id/adopt', { id: built.id });
  await watch.task('POST /api/generations/:id/adopt', { id: live });
  await watch.single('DELETE /api/generations/:id', { id: built.id });
  await watch.repeat(
    'DELETE /api/labels/:id',
    hits.map(({ id }) => ({ id })),
  );
  await watch.task('POST /api/forget', { target: hits.at(-1)!.url });
}

async function timeSteering(watch: Stopwatch, { pages, seeds }: Inputs): Promise<void> {
  const { id } = await watch.single<Task>('POST /api/crawl/start', { maxPages: 2 * pages, delay: 1 });
  const stateNow = async (): Promise<string> =>
    (await watch.client.ask<{ crawl: { state: string } }>('GET /api/crawl')).crawl.state;
  await watch.once('POST /api/crawl/start, until it runs', async () => {
    while ((await stateNow()) !== 'running') await setTimeout(50);
  });
  await watch.repeat('GET /api/tasks/:id', { id });
  await watch.repeat('POST /api/crawl/seeds', { seeds });
  await watch.single('POST /api/crawl/pause');
  await watch.single('POST /api/crawl/resume');
  await watch.single('DELETE /api/tasks/:id', { id });
}

async function timeShop(watch: Stopwatch): Promise<void> {
  await watch.repeat('GET /api/entity-types');
  await watch.repeat('GET /api/search/entities', { type: 'book', q: 'year:>2005' });
  await watch.repeat('GET /api/search/images');
  const { images } = await watch.client.ask<{ images: { copy: string }[] }>('GET /api/search/images');
  await watch.repeat(
    'GET /api/images/:id',
    images.map(({ copy }) => ({ id: copy })),
  );
}

export async function timeRoutes(inputs: Inputs): Promise<Map<string, Timing>> {
  const timings = new Map<string, Timing>();
  const parts = { crawl: [timeReading, timeRetraining, timeSteering], shop: [timeShop] };
  for (const [folder, steps] of Object.entries(parts)) {
    const start = performance.now();
    const client = await openConsole(join(inputs.dir, folder));
    timings.set('serve, until it listens', { first: performance.now() - start });
    try {
      for (const step of steps) await step(new Stopwatch(client, timings), inputs);
    } finally {
      await client.close();
    }
  }
  const timed = new Set(Array.from(timings.keys(), (name) => name.split(',')[0]));
  const missed = Object.keys(ROUTES).filter((route) => !timed.has(route));
  if (missed.length > 0) throw new Error(`These routes were not timed: ${missed.join(', ')}.`);
  return timings;
}
