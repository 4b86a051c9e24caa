import type { Embedded } from '../../runtime/embedded.js';
import { parcelsOf } from '../../runtime/parcel.js';
import type { Message } from '../../schemas/stage.js';
import type { Fetched, Outcome, Response } from '../../schemas/topics.js';
import type { Entry } from '../../store/capture-reader.js';

/** Passes visits other than robots.txt through a runtime, and gives each batch of results beside what they were made from. */
export async function* alongside<Source, Out extends Message>(
  runtime: Embedded<Response, Out>,
  sources: AsyncIterable<Source>,
  visitOf: (source: Source) => Fetched,
): AsyncGenerator<(readonly [Source, Out | Outcome])[]> {
  const waiting: Source[] = [];
  async function* entries(): AsyncGenerator<Entry> {
    for await (const source of sources) {
      const fetched = visitOf(source);
      if (fetched.visit.purpose === 'robots') continue;
      waiting.push(source);
      yield { fetched, cursor: 0 };
    }
  }
  for await (const { items } of runtime.run(parcelsOf([entries()])))
    yield waiting.splice(0, items.length).map((source, at) => [source, items[at]] as const);
}
