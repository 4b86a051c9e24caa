import { z } from 'zod';
import { exportFile } from '../../jobs/export.js';
import { isOutcome, type Response as Captured } from '../../schemas/topics.js';
import { Labels } from '../../store/labels.js';
import type { Desk } from '../desk.js';
import { download } from '../download.js';
import { FILE, found, list, route, whole } from '../route.js';
import { counts, Hit, pageId, Task } from './shapes.js';

const ById = z.object({ id: pageId });

async function capturedOf(id: string, desk: Desk): Promise<Captured> {
  const [row] = await (await desk.index()).rows([id]);
  const fetched = await (await desk.controls()).visitAt(found(row, 'page'));
  return found(fetched && !isOutcome(fetched) ? fetched : undefined, 'copy');
}

export const PAGE_ROUTES = {
  'GET /api/pages/:id': route({
    summary: 'One page as `dowser export` gives it, and the label that a person gave it.',
    input: ById,
    output: z.object({
      id: z.string(),
      url: z.string(),
      title: z.string(),
      outcome: z.string(),
      label: z.string().nullable(),
      given: z.string().nullable(),
      probabilities: counts.describe("The model's own, whatever label was given."),
      language: z.string().nullable(),
      author: z.string().nullable(),
      date: z.string().nullable(),
      fetchedAt: z.string(),
      keywords: list(z.string()),
      text: z.string(),
    }),
    async answer({ id }, desk) {
      const page = found(await (await desk.index()).page(id), 'page');
      return { ...page, given: new Labels((await desk.controls()).shelf).of(id)?.label ?? null };
    },
  }),

  'GET /api/pages/:id/similar': route({
    summary: 'The relevant pages nearest to one, by concept vector.',
    input: ById.extend({ limit: whole(1, 100).default(5) }),
    output: list(Hit),
    answer: async ({ id, limit }, desk) => (await desk.index()).similar(id, limit),
  }),

  'GET /api/pages/:id/copy': route({
    summary: "A page's captured copy, sandboxed: it runs no script and makes no request.",
    input: ById,
    output: FILE,
    gives: 'text/html',
    answer: async ({ id }, desk) =>
      found(await (await import('../copy.js')).pageCopy(await capturedOf(id, desk)), 'copy'),
  }),

  'GET /api/images/:id': route({
    summary: 'A saved image.',
    input: ById,
    output: FILE,
    gives: 'image/*',
    answer: async ({ id }, desk) => found((await import('../copy.js')).imageCopy(await capturedOf(id, desk)), 'image'),
  }),

  'GET /api/export': route({
    summary: 'A file of the relevant pages, or of what else `dowser export` gives.',
    input: z.object({
      format: z.enum(['jsonl', 'csv', 'xml', 'warc.gz']).default('jsonl'),
      all: z.stringbool().optional(),
      records: z.stringbool().optional(),
      type: z.string().optional().describe('Give the entities of this type.'),
    }),
    output: FILE,
    gives: 'application/octet-stream',
    answer: (options, { dir }) => download(`dowser.${options.format}`, exportFile({ ...options, dir })),
  }),

  'POST /api/forget': route({
    summary: 'Remove an address or a host for good, from the capture too.',
    input: z.object({ target: z.string().trim().min(1) }),
    output: Task,
    answer: ({ target }, { tasks }) => tasks.start('forget', target),
  }),
};
