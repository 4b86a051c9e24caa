const STEP = 2 ** 16;

/** A stream's bytes by their offsets. It holds only those from the last `release` on, so a reader can step back that far. */
export class Window {
  readonly #chunks: AsyncIterator<Buffer>;
  readonly #held: Buffer[] = [];
  #start = 0;
  #end = 0;

  constructor(chunks: AsyncIterable<Buffer>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** Fewer than `length` bytes only at the stream's end. */
  async read(offset: number, length: number): Promise<Buffer> {
    while (this.#end < offset + length) {
      const next = await this.#chunks.next();
      if (next.done) break;
      this.#held.push(next.value);
      this.#end += next.value.length;
    }
    const parts: Buffer[] = [];
    let start = this.#start;
    for (const chunk of this.#held) {
      const part = chunk.subarray(Math.max(0, offset - start), Math.max(0, offset + length - start));
      if (part.length > 0) parts.push(part);
      start += chunk.length;
    }
    return parts.length === 1 ? parts[0] : Buffer.concat(parts);
  }

  release(before: number): void {
    while (this.#held.length > 0 && this.#start + this.#held[0].length <= before)
      this.#start += this.#held.shift()!.length;
  }

  /** Where `mark` next is from an offset on, if anywhere. What lies before it is released. */
  async find(mark: Buffer, from: number): Promise<number | undefined> {
    for (let offset = Math.max(from, this.#start); ; offset += STEP) {
      this.release(offset);
      const bytes = await this.read(offset, STEP + mark.length - 1);
      if (bytes.includes(mark)) return offset + bytes.indexOf(mark);
      if (bytes.length < STEP) return undefined;
    }
  }

  /** All the bytes from an offset on. */
  async *from(offset: number): AsyncGenerator<Buffer> {
    for (let bytes; (bytes = await this.read(offset, STEP)).length > 0; offset += bytes.length) {
      this.release(offset);
      yield bytes;
    }
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}
