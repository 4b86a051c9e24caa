import type { Batch, Message } from '../schemas/stage.js';

const MAX_SPARES = 4;

/**
 * Buffers in which a batch's bytes move to another thread. Cloning would copy each field twice, with the rest of any
 * buffer that it is a part of. They are used again, because new ones soon force a full garbage collection.
 */
export class Crates {
  readonly #spares: ArrayBuffer[] = [];

  keep(crate: ArrayBuffer | undefined): void {
    if (crate && this.#spares.length < MAX_SPARES) this.#spares.push(crate);
  }

  /** A batch whose byte fields all lie in one buffer, which may be transferred. */
  pack(batch: Batch<Message>): { items: Batch<Message>; crate: ArrayBuffer } {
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
    const spare = size > 0 ? this.#spares.pop() : undefined;
    const crate =
      spare && spare.byteLength >= size ? spare : Buffer.allocUnsafeSlow(2 ** Math.ceil(Math.log2(size))).buffer;
    let used = 0;
    for (const [item, name] of fields) {
      const bytes = item[name];
      (item[name] = new Uint8Array(crate, used, bytes.length)).set(bytes);
      used += bytes.length;
    }
    return { items, crate };
  }
}
