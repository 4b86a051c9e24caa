/** The threads that run a station's step: a pool for a stateless one, and one thread for one that keeps. */
import { availableParallelism } from 'node:os';
import { messageOf } from '../../schemas/errors.js';
import type { Batch } from '../../schemas/stage.js';
import { Pool, type PoolOptions } from '../pool.js';
import type { Assignment } from '../protocol.js';
import { Thread } from '../thread.js';
import type { Resealed, Sealed, SealedSettings } from './sealed-flow.js';
import { unless } from './waiting.js';

export interface Engine {
  readonly opened: Promise<unknown>;
  /** An outcome in place of a result marks a dead letter. With `isSuspect`, no number of failures stops the stage. */
  process(items: readonly Sealed[], isSuspect: boolean): Promise<{ items: Batch<Resealed>; ms: readonly number[] }>;
  /** Makes durable all that was processed. */
  commit(): Promise<void>;
  close(): Promise<void>;
}

type Results = Awaited<ReturnType<Engine['process']>>;

const CLOSING_MS = 5000;

const assignmentOf = (settings: SealedSettings): Assignment => ({
  address: { module: import.meta.resolve('./sealed-flow.js'), name: 'sealed', settings },
  first: 0,
  last: 1,
});

export function statelessEngine(settings: SealedSettings, options: Partial<PoolOptions>): Engine {
  const { threads = availableParallelism(), hangMs = 120_000 } = options;
  const pool = new Pool(assignmentOf(settings), { threads, hangMs }, () => {});
  return {
    opened: pool.opened,
    process: (items, isSuspect) =>
      (pool.process(items) as Promise<Results>).catch((error: unknown) => {
        if (!isSuspect) throw error;
        return {
          items: items.map(({ visit }) => ({ visit, reason: 'dead-letter', detail: messageOf(error) })),
          ms: [],
        };
      }),
    commit: () => Promise.resolve(),
    close: () => pool.close(),
  };
}

export function keeperEngine(settings: SealedSettings): Engine {
  const thread = new Thread(assignmentOf(settings));
  return {
    opened: thread.opened,
    process: (items) => thread.process(items) as Promise<Results>,
    // Its place is kept in the group's offsets, and not in a cursor.
    commit: () => thread.call('commit', 0),
    async close() {
      await unless([AbortSignal.timeout(CLOSING_MS)], thread.call('close')).catch(() => {});
      await thread.kill();
    },
  };
}
