import type { Batch } from '../schemas/stage.js';
import type { Fetched, Response } from '../schemas/topics.js';
import { sizeOf } from '../store/capture.js';
import type { Entry } from '../store/capture-reader.js';

/** A batch, with what the runtime needs to know of it. */
export interface Parcel<T> {
  readonly items: Batch<T>;
  /** The size of its pages as fetched. */
  readonly bytes: number;
  /** The source's position after its last item. */
  readonly cursor: number;
  /** See `Processed`. */
  readonly crate?: ArrayBuffer;
}

const MAX_ITEMS = 128;
const MAX_BYTES = 2 ** 20;

/** Packs each run of entries into parcels, leaving out robots.txt. A run's last parcel goes at once, full or not. */
export async function* parcelsOf(
  runs: AsyncIterable<Iterable<Entry> | AsyncIterable<Entry>> | Iterable<Iterable<Entry> | AsyncIterable<Entry>>,
  maxItems = MAX_ITEMS,
): AsyncGenerator<Parcel<Response>> {
  for await (const run of runs) {
    let parcel: { items: Fetched[]; bytes: number; cursor: number } | undefined;
    for await (const { fetched, cursor } of run) {
      parcel ??= { items: [], bytes: 0, cursor };
      parcel.cursor = cursor;
      if (!fetched || fetched.visit.purpose === 'robots') continue;
      parcel.items.push(fetched);
      parcel.bytes += sizeOf(fetched);
      if (parcel.items.length < maxItems && parcel.bytes < MAX_BYTES) continue;
      yield parcel;
      parcel = undefined;
    }
    if (parcel) yield parcel;
  }
}
