import { z } from 'zod';
import { harvestCurve } from '../../jobs/folder/harvest.js';
import { parseAddress } from '../../jobs/input/addresses.js';
import { lastSettingsOf, optionsToGoOn } from '../../jobs/settings/last-settings.js';
import { checkLimits } from '../../jobs/settings/limits.js';
import { SETTINGS } from '../../jobs/settings/index.js';
import { summarizeIndex } from '../../jobs/status.js';
import { keepToken } from '../guard.js';
import { list, NOTHING, route, type Route } from '../route.js';
import { counts, Task } from './shapes.js';

const ROWS = 50;

/** Addresses only: a request must not name this machine's files. */
const addressesIn = (seeds: readonly string[]): string[] =>
  seeds.map((seed, at) => parseAddress(seed.trim(), `Seed ${at + 1}`));

const Stage = z.object({
  stage: z.string(),
  pages: z.number(),
  pagesPerSecond: z.number().describe('Over the whole run.'),
  queueDepth: z.number(),
  lag: z.number().optional().describe('On Kafka: messages not yet committed.'),
  workers: z.number().optional(),
});

const Crawl = z.object({
  state: z.string().describe('running, paused, interrupted, replayed, or why the last run ended.'),
  topic: z.string(),
  labels: list(z.string()).describe('The labels that count as relevant.'),
  seconds: z.number(),
  fetched: z.number(),
  waiting: z.number(),
  relevant: z.number(),
  maxPages: z.number().nullable(),
  outcomes: counts,
  remedies: z.record(z.string(), z.string()).readonly(),
  stages: list(Stage),
});

const pausing = (paused: boolean, summary: string): Route<typeof NOTHING, typeof NOTHING> =>
  route({
    summary,
    input: NOTHING,
    output: NOTHING,
    answer: async (_, desk) => (await desk.controls()).pause(paused).then(() => ({})),
  });

export const CRAWL_ROUTES = {
  'POST /api/session': route({
    summary: 'Keep the bearer token in a cookie.',
    input: NOTHING,
    output: NOTHING,
    answer(_, __, context) {
      keepToken(context);
      return {};
    },
  }),

  'GET /api/crawl': route({
    summary: 'How the crawl stands. It is null until one has been started.',
    input: NOTHING,
    output: z.object({ crawl: Crawl.nullable(), tasks: list(Task.omit({ result: true })) }),
    async answer(_, desk) {
      const tasks = desk.tasks.all.map(({ id, kind, state, share, error }) => ({ id, kind, state, share, error }));
      const live = desk.liveIfAny;
      if (!live) return { crawl: null, tasks };
      const { running, run } = await (await desk.controls()).pulse();
      desk.noteRun(running ? 'running' : String(run?.seconds));
      const { relevant, outcomes, remedies } = await desk.recent('summary', summarizeIndex);
      const { seconds = 0, fetched = 0, waiting = 0, stages = [], paused } = run ?? {};
      const state = running ? (paused ? 'paused' : 'running') : run ? (run.ending ?? 'interrupted') : 'replayed';
      const maxPages = lastSettingsOf(desk.dir).options.maxPages ?? null;
      const crawl = {
        state,
        topic: live.description,
        labels: live.focus.labels,
        seconds,
        fetched,
        waiting,
        relevant,
        maxPages,
        outcomes,
        remedies,
        stages,
      };
      return { crawl, tasks };
    },
  }),

  'POST /api/crawl/start': route({
    summary: "Start a crawl, or go on with the folder's own under the settings of its last run.",
    input: z.object({
      seeds: z.array(z.string()).default([]),
      about: z.array(z.string().trim().min(1)).optional().describe('The subject in words, one description a language.'),
      maxPages: z.number().optional().describe(SETTINGS.maxPages.help),
      delay: z.number().optional().describe(SETTINGS.delay.help),
    }),
    output: Task,
    answer({ seeds, ...given }, { dir, tasks }) {
      checkLimits(given);
      return tasks.start('crawl', { ...optionsToGoOn(dir), ...given, seeds: addressesIn(seeds) });
    },
  }),

  'POST /api/crawl/pause': pausing(true, 'Hold the fetching of a running crawl.'),
  'POST /api/crawl/resume': pausing(false, 'Let a paused crawl go on.'),

  'POST /api/crawl/seeds': route({
    summary: 'Add seeds. A crawl that is not running takes them when it next starts.',
    input: z.object({ seeds: z.array(z.string()).min(1) }),
    output: z.object({ added: z.number() }),
    async answer({ seeds }, desk) {
      await (await desk.controls()).addSeeds(addressesIn(seeds));
      return { added: seeds.length };
    },
  }),

  'GET /api/crawl/harvest': route({
    summary: 'Pages fetched, and the relevant pages among them, as the crawl went on.',
    input: NOTHING,
    output: list(z.tuple([z.number(), z.number()])),
    answer: (_, desk) => desk.recent('harvest', harvestCurve),
  }),

  'GET /api/crawl/hosts': route({
    summary: 'The hosts with the most addresses visited.',
    input: NOTHING,
    output: list(z.object({ host: z.string(), total: z.number(), relevant: z.number() })),
    answer: (_, desk) => desk.recent('hosts', (index) => index.hosts(ROWS)),
  }),

  'GET /api/crawl/causes': route({
    summary: 'Why addresses gave no page, the commonest first.',
    input: NOTHING,
    output: list(z.object({ outcome: z.string(), detail: z.string(), count: z.number(), example: z.string() })),
    answer: (_, desk) => desk.recent('causes', (index) => index.causes(ROWS)),
  }),
};
