/** RxJS has no backpressure. These two ends supply it: a source emits only while it has credit, and a reader returns it. */
import { PassThrough } from 'node:stream';
import { Observable } from 'rxjs';

/** Wakes a source when there may be room again. */
export class Credit {
  #wake: (() => void) | undefined;

  constructor(private readonly hasRoom: () => boolean) {}

  async wait(): Promise<void> {
    while (!this.hasRoom()) await new Promise<void>((wake) => (this.#wake = wake));
  }

  readonly recheck = (): void => this.#wake?.();
}

/** Emits a source's values, asking it for the next only when there is room. */
export function onCredit<T>(source: AsyncIterable<T>, credit: Credit): Observable<T> {
  return new Observable((subscriber) => {
    const pump = async (): Promise<void> => {
      for await (const value of source) {
        subscriber.next(value);
        await credit.wait();
        if (subscriber.closed) return;
      }
      subscriber.complete();
    };
    pump().catch((error: unknown) => subscriber.error(error));
  });
}

/** Reads an observable at the reader's pace. It buffers without limit, so its source must be on credit. */
export async function* valuesOf<T extends object>(values: Observable<T>): AsyncGenerator<T> {
  const buffer = new PassThrough({ objectMode: true });
  const subscription = values.subscribe({
    next: (value) => buffer.write(value),
    error: (error: Error) => buffer.destroy(error),
    complete: () => buffer.end(),
  });
  try {
    yield* buffer as AsyncIterable<T>;
  } finally {
    subscription.unsubscribe();
  }
}
