import type { Dispatcher } from 'undici';
import { UNRESERVED_BYTES, type ByteBudget, type Claimant } from './byte-budget.js';
import { contentLengthOf, MAX_BODY_BYTES } from './message.js';

/** As much of a response as came. With an `error`, the rest did not. */
export interface Received {
  readonly head: string;
  readonly body: Buffer;
  readonly truncated: boolean;
  readonly error?: Error;
}

/** The part of undici's controller that a download needs. */
export type Flow = Pick<Dispatcher.DispatchController, 'abort' | 'pause' | 'resume'>;

export class TooSlow extends Error {}

/** A whole response may take this many timeouts. After one, it must have kept up the least rate. */
const TIMEOUTS_IN_ALL = 4;
const LEAST_BYTES_PER_MS = 1;
/** A chunk takes a hundred bytes of memory however small it is, so many are joined. */
const MOST_LOOSE_CHUNKS = 1024;

/** Collects one response, up to the limits of size, time and memory. */
export class Download implements Dispatcher.DispatchHandler, Claimant {
  readonly #chunks: Buffer[] = [];
  #joined = 0;
  #head = '';
  #size = 0;
  #room = UNRESERVED_BYTES;
  /** Time spent waiting for memory is not the server's fault, and moves these on. */
  #askedAt = performance.now();
  #headAt = 0;
  #paused?: { readonly flow: Flow; readonly at: number };

  constructor(
    readonly host: string,
    private readonly timeoutMs: number,
    private readonly budget: ByteBudget,
    private readonly done: (received: Received) => void,
    private readonly onHead?: () => void,
  ) {}

  onRequestStart(): void {}

  onResponseStart(controller: Dispatcher.DispatchController, status: number, _: unknown, message = ''): void {
    const raw = controller.rawHeaders as Buffer[];
    let head = `HTTP/1.1 ${status} ${message}\r\n`;
    for (let at = 0; at < raw.length; at += 2)
      head += `${raw[at].toString('latin1')}: ${raw[at + 1].toString('latin1')}\r\n`;
    if (status >= 200) this.begin(head);
    else if (performance.now() - this.#askedAt > this.timeoutMs) controller.abort(new TooSlow('no final answer came'));
  }

  begin(head: string): void {
    this.#head = head;
    this.#headAt = performance.now();
    this.onHead?.();
  }

  onResponseData(flow: Flow, chunk: Buffer): void {
    if (this.#chunks.push(chunk) - this.#joined > MOST_LOOSE_CHUNKS)
      this.#joined = this.#chunks.push(Buffer.concat(this.#chunks.splice(this.#joined)));
    this.#size += chunk.length;
    const now = performance.now();
    if (this.#size > MAX_BODY_BYTES) flow.abort(new Error('too large'));
    else if (this.#paused) return;
    else if (this.#isTooSlow(now))
      flow.abort(new TooSlow(`${this.#size} bytes in ${Math.round((now - this.#askedAt) / 1000)} s`));
    else if (this.#size > this.#room && !this.#reserve()) {
      this.#paused = { flow, at: now };
      flow.pause();
    }
  }

  resume(): void {
    const { flow, at } = this.#paused!;
    this.#askedAt += performance.now() - at;
    this.#headAt += performance.now() - at;
    this.#paused = undefined;
    flow.resume();
  }

  onResponseEnd(): void {
    this.#end(undefined);
  }

  onResponseError(_: unknown, error: Error): void {
    this.#end(this.#size > MAX_BODY_BYTES ? undefined : error);
  }

  #isTooSlow(now: number): boolean {
    const reading = now - this.#headAt;
    if (reading > this.timeoutMs && this.#size < reading * LEAST_BYTES_PER_MS) return true;
    return now - this.#askedAt > TIMEOUTS_IN_ALL * this.timeoutMs;
  }

  #reserve(): boolean {
    const stated = Number(contentLengthOf(this.#head));
    this.#room = Math.min(MAX_BODY_BYTES, stated >= this.#size ? stated : 2 * this.#size);
    return this.budget.reserve(this, this.#room);
  }

  #end(error: Error | undefined): void {
    if (this.#room > UNRESERVED_BYTES) this.budget.release(this);
    const chunks = this.#chunks.splice(0);
    const body = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, Math.min(this.#size, MAX_BODY_BYTES));
    this.done({ head: this.#head, body, truncated: this.#size > MAX_BODY_BYTES, error });
  }
}
