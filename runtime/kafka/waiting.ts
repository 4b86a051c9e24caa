import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';

/** A controller whose signal any number of requests may wait on. */
export function sharedController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** Waits, and tells whether the whole time passed before `signal` aborted. */
export const pause = (ms: number, signal: AbortSignal): Promise<boolean> =>
  setTimeout(ms, true, { signal }).catch(() => false);

/** Gives up on a promise, with the signal's reason, when one of the signals aborts. */
export function unless<T>(signals: readonly AbortSignal[], promise: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signals.find(({ aborted }) => aborted)!.reason as Error);
    for (const signal of signals) {
      if (signal.aborted) giveUp();
      signal.addEventListener('abort', giveUp);
    }
    void promise.then(resolve, reject).finally(() => {
      for (const signal of signals) signal.removeEventListener('abort', giveUp);
    });
  });
}

/** Makes a `catch` that lets pass what giving up on a signal throws. */
export const ignoring =
  (signal: AbortSignal) =>
  (error: unknown): undefined => {
    if (!signal.aborted || error !== signal.reason) throw error;
    return undefined;
  };

/** Runs tasks side by side. When one ends or `stop` aborts, all are told to end. The first failure is then thrown. */
export async function together(
  stop: AbortSignal,
  tasks: readonly ((over: AbortSignal) => Promise<unknown>)[],
): Promise<void> {
  const over = sharedController();
  const end = (): void => over.abort();
  const failures: unknown[] = [];
  if (stop.aborted) return;
  stop.addEventListener('abort', end);
  await Promise.all(
    tasks.map((task) =>
      task(over.signal)
        .catch(ignoring(over.signal))
        .catch((error: unknown) => failures.push(error))
        .finally(end),
    ),
  );
  stop.removeEventListener('abort', end);
  if (failures.length > 0) throw failures[0];
}
