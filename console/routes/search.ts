import { z } from 'zod';
import { FACETS } from '../../store/search-index.js';
import { requestId } from '../../web/url.js';
import { list, NOTHING, route, whole } from '../route.js';
import { Hit } from './shapes.js';

const several = (item: z.ZodString): z.ZodOptional<z.ZodType<string[], string | string[]>> =>
  z
    .union([item, z.array(item)])
    .transform((given) => [given].flat())
    .optional();

const Paged = z.object({
  q: z.string().max(1000).default('').describe('Words, and "phrases" in quotes. With none, everything matches.'),
  offset: whole(0, 9900).default(0),
  limit: whole(1, 100).default(10),
});

const Filtered = Paged.extend({
  label: several(z.string()),
  site: several(z.string()),
  language: several(z.string()),
  date: several(z.string().regex(/^\d{4}(-\d\d)?$/)),
});

const Fact = z.object({
  value: z.union([z.string(), z.number()]),
  unit: z.string(),
  confidence: z.number(),
  sources: list(z.object({ url: z.string(), text: z.string(), confidence: z.number() })),
});

export const SEARCH_ROUTES = {
  'GET /api/search': route({
    summary: 'Search the relevant pages.',
    input: Filtered.extend({ facets: z.stringbool().default(false) }),
    output: z.object({
      hits: list(Hit),
      total: z.number(),
      more: z.boolean(),
      facets: z
        .record(z.enum(FACETS), list(z.object({ value: z.string(), count: z.number() })))
        .readonly()
        .optional(),
    }),
    answer: async ({ q, offset, limit, facets, ...filter }, desk) =>
      (await desk.index()).find({ query: q, offset, limit, facets, filter }),
  }),

  'GET /api/search/images': route({
    summary: 'The images on the pages that match. One that was saved has the id of its copy.',
    input: Filtered,
    output: z.object({
      images: list(
        z.object({
          url: z.string(),
          alt: z.string(),
          copy: z.string().nullable(),
          page: z.object({ id: z.string(), url: z.string(), title: z.string() }),
        }),
      ),
      more: z.boolean(),
    }),
    async answer({ q, offset, limit, ...filter }, desk) {
      const index = await desk.index();
      const { images, more } = await index.images({ query: q, offset, limit, filter });
      const rows = await index.rows(images.map(({ url }) => requestId(url)));
      const copies = new Map(rows.filter(({ outcome }) => outcome === 'image').map(({ url, id }) => [url, id]));
      return { images: images.map((image) => ({ ...image, copy: copies.get(image.url) ?? null })), more };
    },
  }),

  'GET /api/entity-types': route({
    summary: 'The types of entity that pages mention, with their attributes.',
    input: NOTHING,
    output: z.record(z.string(), z.array(z.string())),
    answer: (_, desk) => desk.recent('entity types', (index) => index.entityTypes()),
  }),

  'GET /api/search/entities': route({
    summary: 'Search entities by words, and by conditions such as year:>2005.',
    input: Paged.extend({ type: z.string() }),
    output: z.object({
      hits: list(
        z.object({
          id: z.string(),
          type: z.string(),
          attributes: z.record(z.string(), z.object({ values: list(Fact), conflicts: list(Fact) })).readonly(),
          urls: list(z.string()),
        }),
      ),
      more: z.boolean(),
    }),
    answer: async ({ q, ...request }, desk) => (await desk.index()).findEntities({ ...request, query: q }),
  }),
};
