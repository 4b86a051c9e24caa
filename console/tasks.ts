import { inThread, type Watch } from '../jobs/thread.js';
import { DowserError, messageOf } from '../schemas/errors.js';
import type { Assignment, TaskInput, TaskKind } from './task-thread.js';

export interface Task {
  readonly id: number;
  readonly kind: TaskKind;
  state: 'running' | 'done' | 'failed';
  /** The share that is done, where that is known. */
  share: number | null;
  result: unknown;
  error: string | null;
}

const REMEMBERED = 50;

/** Long jobs, each in a thread of its own so that the console keeps answering. One crawl, and one other, run at a time. */
export class Tasks {
  readonly #tasks: Task[] = [];
  readonly #running = new Map<Task, { stop(): void; ended: Promise<void> }>();

  /** `settled` resolves when the console's own writing to the folder is done. */
  constructor(
    private readonly dir: string,
    private readonly settled: () => Promise<void>,
  ) {}

  /** The newest first. */
  get all(): readonly Task[] {
    return this.#tasks;
  }

  start<Kind extends TaskKind>(kind: Kind, input: TaskInput<Kind>): Task {
    const rival = [...this.#running.keys()].find((task) => (task.kind === 'crawl') === (kind === 'crawl'));
    if (rival) throw new DowserError(`A task (${rival.kind}) is still running. Wait for it to end.`);
    const task: Task = {
      id: (this.#tasks[0]?.id ?? 0) + 1,
      kind,
      state: 'running',
      share: null,
      result: null,
      error: null,
    };
    this.#tasks.unshift(task);
    this.#tasks.splice(REMEMBERED);
    const stopped = new AbortController();
    const assignment: Assignment = { kind, input, dir: this.dir };
    const watch: Watch = { onProgress: (share) => (task.share = share), signal: stopped.signal };
    const ended = this.settled()
      .then(() => inThread(import.meta.resolve('./task-thread.js'), assignment, watch))
      .then(
        (result) => Object.assign(task, { state: 'done', result }),
        (error: unknown) => Object.assign(task, { state: 'failed', error: messageOf(error) }),
      )
      .then(() => void this.#running.delete(task));
    this.#running.set(task, { stop: () => stopped.abort(), ended });
    return task;
  }

  /** Stops a task cleanly. Training and adopting run to their ends. */
  async stop(task: Task): Promise<void> {
    this.#running.get(task)?.stop();
    await this.#running.get(task)?.ended;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((task) => this.stop(task)));
  }
}
