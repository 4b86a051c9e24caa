import { z } from 'zod';
import { ownModels } from '../../jobs/labelling/retrain.js';
import { readManifest } from '../../store/folder.js';
import { found, list, NOTHING, route } from '../route.js';
import { serial, Task } from './shapes.js';

const modelIn = (dir: string, id: number): number =>
  found(
    ownModels(dir).find((model) => model.id === id),
    'model',
  ).id;

const Evaluation = z.object({
  accuracy: z.number(),
  macroF1: z.number(),
  classes: list(z.object({ label: z.string(), precision: z.number(), recall: z.number(), f1: z.number() })),
});

export const MODEL_ROUTES = {
  'GET /api/models': route({
    summary: "The models trained on this crawl's labels, and the generations of its index.",
    input: NOTHING,
    output: z.object({
      models: list(
        z.object({ id: z.number(), trainedAt: z.string(), labelled: z.number(), evaluation: Evaluation.nullable() }),
      ),
      generations: list(z.object({ id: z.number(), description: z.string() })),
      live: z.number().nullable(),
      previous: z.number().nullable(),
    }),
    answer(_, { dir }) {
      const { generations, live, previous } = readManifest(dir);
      return {
        models: ownModels(dir),
        generations: generations.map(({ id, description }) => ({ id, description })),
        live,
        previous,
      };
    },
  }),

  'POST /api/models': route({
    summary: 'Train a model on the labels, and evaluate it.',
    input: NOTHING,
    output: Task,
    answer: (_, { tasks }) => tasks.start('train', undefined),
  }),

  'POST /api/models/compare': route({
    summary: 'Say what each of some models would change, building nothing.',
    input: z.object({ models: z.array(serial).min(1).max(16) }),
    output: Task,
    answer: ({ models }, { dir, tasks }) =>
      tasks.start(
        'compare',
        models.map((id) => modelIn(dir, id)),
      ),
  }),

  'POST /api/models/:id/replay': route({
    summary: 'Build a generation with a model beside the live one, and say what changed.',
    input: z.object({ id: serial }),
    output: Task,
    answer: ({ id }, { dir, tasks }) => tasks.start('replay', modelIn(dir, id)),
  }),

  'POST /api/generations/:id/adopt': route({
    summary: 'Make a generation live. Adopting the previous one rolls back.',
    input: z.object({ id: serial }),
    output: Task,
    answer: ({ id }, { tasks }) => tasks.start('adopt', id),
  }),

  'DELETE /api/generations/:id': route({
    summary: 'Delete a generation that is not live.',
    input: z.object({ id: serial }),
    output: NOTHING,
    answer: async ({ id }, desk) => (await desk.controls()).discard(id).then(() => ({})),
  }),
};
