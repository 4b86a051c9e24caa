import { z } from 'zod';
import { exportLabels } from '../../jobs/labelling/examples.js';
import { storeLabels } from '../../jobs/labelling/labels.js';
import { poolOf, questionsIn } from '../../jobs/labelling/pool.js';
import { Labels } from '../../store/labels.js';
import type { Desk } from '../desk.js';
import { download } from '../download.js';
import { FILE, found, list, NOTHING, route, whole } from '../route.js';
import { pageId } from './shapes.js';

async function decide(id: string, label: string | null, desk: Desk): Promise<Record<string, never>> {
  const index = await desk.index();
  const { url } = found((await index.rows([id])).at(0), 'page');
  desk.rejudge(await storeLabels(await desk.controls(), index, [{ url, label }]));
  return {};
}

async function* linesOf(values: AsyncIterable<object>): AsyncGenerator<string> {
  for await (const value of values) yield `${JSON.stringify(value)}\n`;
}

export const LABEL_ROUTES = {
  'GET /api/labels': route({
    summary: 'Every label, the oldest first.',
    input: NOTHING,
    output: list(z.object({ id: z.string(), url: z.string(), label: z.string(), labelledAt: z.string() })),
    answer: async (_, desk) => new Labels((await desk.controls()).shelf).all(),
  }),

  'GET /api/labels/next': route({
    summary: 'The pages whose labels would teach the model most.',
    input: z.object({ count: whole(1, 100).default(1) }),
    output: list(z.object({ id: z.string(), url: z.string(), title: z.string(), relevance: z.number() })),
    async answer({ count }, desk) {
      const { focus } = desk.live;
      const pool = await desk.recent('pool', (index) => poolOf(index, focus));
      return questionsIn(pool, new Labels((await desk.controls()).shelf).all(), focus, count);
    },
  }),

  'GET /api/labels/examples': route({
    summary: 'The labelled pages as JSON Lines, which `dowser train` takes as examples.',
    input: NOTHING,
    output: FILE,
    gives: 'application/octet-stream',
    answer: (_, { dir }) => download('examples.jsonl', linesOf(exportLabels({ dir }))),
  }),

  'PUT /api/labels/:id': route({
    summary: 'Label a page. The label is stored at once, and reaches the index within seconds.',
    input: z.object({ id: pageId, label: z.string() }),
    output: NOTHING,
    answer: ({ id, label }, desk) => decide(id, label, desk),
  }),

  'DELETE /api/labels/:id': route({
    summary: "Take a page's label away.",
    input: z.object({ id: pageId }),
    output: NOTHING,
    answer: ({ id }, desk) => decide(id, null, desk),
  }),
};
