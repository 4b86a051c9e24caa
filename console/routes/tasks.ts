import { z } from 'zod';
import { found, route } from '../route.js';
import type { Tasks } from '../tasks.js';
import { serial, Task } from './shapes.js';

const ById = z.object({ id: serial });

const taskIn = ({ all }: Tasks, id: number): Tasks['all'][number] =>
  found(
    all.find((task) => task.id === id),
    'task',
  );

export const TASK_ROUTES = {
  'GET /api/tasks/:id': route({
    summary: 'How a task is going, and its result.',
    input: ById,
    output: Task,
    answer: ({ id }, { tasks }) => taskIn(tasks, id),
  }),

  'DELETE /api/tasks/:id': route({
    summary: 'Stop a crawl, replay or comparison cleanly, and wait until it has.',
    input: ById,
    output: Task,
    async answer({ id }, { tasks }) {
      const task = taskIn(tasks, id);
      await tasks.stop(task);
      return task;
    },
  }),
};
