import type { Batch, Message } from '../schemas/stage.js';

/**
 * Copies the byte fields of a batch's items into one buffer, for another thread. Cloning would copy each field twice,
 * with the rest of any buffer that it is a part of.
 */
export function packed<Crate extends ArrayBufferLike>(
  batch: Batch<Message>,
  crateFor: (bytes: number) => Crate,
): { items: Batch<Message>; crate: Crate } {
  const items = batch.map((item) => ({ ...item }));
  const fields: [item: Record<string, Uint8Array>, name: string][] = [];
  let size = 0;
  for (const item of items as unknown as Record<string, Uint8Array>[]) {
    for (const name in item) {
      if (!(item[name] instanceof Uint8Array)) continue;
      fields.push([item, name]);
      size += item[name].length;
    }
  }
  const crate = crateFor(size);
  let used = 0;
  for (const [item, name] of fields) {
    const bytes = item[name];
    const copy = (item[name] = Buffer.from(crate, used, bytes.length));
    // `set` copies into shared memory a word at a time, and `fill` all at once.
    if (bytes.length > 0) copy.fill(bytes);
    used += bytes.length;
  }
  return { items, crate };
}

const MAX_SPARES = 8;

/** Shared buffers that are used again and again, because new ones soon force a full garbage collection. */
export class SharedCrates {
  readonly #spares: SharedArrayBuffer[] = [];

  readonly take = (bytes: number): SharedArrayBuffer => {
    const spare = this.#spares.pop();
    return spare && spare.byteLength >= bytes ? spare : new SharedArrayBuffer(2 ** Math.ceil(Math.log2(bytes)));
  };

  giveBack(crate: SharedArrayBuffer): void {
    if (this.#spares.length < MAX_SPARES) this.#spares.push(crate);
  }
}
