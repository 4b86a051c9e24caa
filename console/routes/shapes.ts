/** What several routes answer with. */
import { z } from 'zod';
import { list, whole } from '../route.js';

export const counts = z.record(z.string(), z.number()).readonly();
/** The number of a task, a model or a generation. */
export const serial = whole(1, 2 ** 31);
export const pageId = z
  .string()
  .regex(/^[\w-]{1,64}$/)
  .describe("A page's id, as searches give it.");

export const Task = z.object({
  id: z.number(),
  kind: z.enum(['crawl', 'train', 'replay', 'compare', 'adopt', 'forget']),
  state: z.enum(['running', 'done', 'failed']),
  share: z.number().nullable().describe('The share that is done, where that is known.'),
  result: z.unknown().describe("What the library's function of the same name gives."),
  error: z.string().nullable(),
});

export const Hit = z.object({
  id: z.string(),
  url: z.string(),
  title: z.string(),
  label: z.string(),
  score: z.number(),
  snippet: z.string().describe('Plain text.'),
  highlights: list(z.tuple([z.number(), z.number()]).readonly()).describe(
    'The start and end of each match in the snippet.',
  ),
  language: z.string(),
  date: z.string().nullable(),
  fetchedAt: z.string(),
  duplicates: list(z.string()),
});
