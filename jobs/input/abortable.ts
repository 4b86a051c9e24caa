import { addAbortListener } from 'node:events';

/** Gives a source's values until `signal` aborts, and then throws its reason, even while the source keeps it waiting. */
export async function* abortable<T>(source: AsyncIterable<T> | Iterable<T>, signal?: AbortSignal): AsyncGenerator<T> {
  const values = (async function* () {
    yield* source;
  })();
  // A race with one lasting promise would hold on to every value.
  let giveUp: ((reason: unknown) => void) | undefined;
  const listener = signal && addAbortListener(signal, () => giveUp?.(signal.reason));
  try {
    for (;;) {
      signal?.throwIfAborted();
      const next = await new Promise<IteratorResult<T>>((resolve, reject) => {
        giveUp = reject;
        values.next().then(resolve, reject);
      });
      if (next.done) return;
      yield next.value;
    }
  } finally {
    listener?.[Symbol.dispose]();
    const closing = values.return();
    // A source that is stuck closes only when it next moves.
    if (signal?.aborted) closing.catch(() => {});
    else await closing;
  }
}
