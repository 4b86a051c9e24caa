/** What a thread and its owner say to each other. Each call gets one reply, in order. */
import { codeOf, DowserError, messageOf, UsageError } from '../schemas/errors.js';
import type { Batch, Message } from '../schemas/stage.js';
import type { FlowAddress } from './flow.js';

/** The steps of a flow from `first` up to `last`, which run fused in one thread. */
export interface Assignment {
  readonly address: Omit<FlowAddress, 'flow'>;
  readonly first: number;
  readonly last: number;
}

export interface Processed {
  readonly items: Batch<Message>;
  /** The time in each step. */
  readonly ms: readonly number[];
}

export interface Calls {
  open(assignment: Assignment): void;
  process(items: Batch<Message>): Processed;
  commit(cursor: number): void;
  close(): void;
}

/** Cloning an error drops its class and its code. */
export interface Failure {
  readonly name?: string;
  readonly message: string;
  readonly code?: string;
  readonly stack?: string;
}

export type Reply = { readonly result: unknown } | { readonly failure: Failure };

export function failureOf(error: unknown): Failure {
  const { name, stack } = error instanceof Error ? error : ({} as Partial<Error>);
  return { name, stack, message: messageOf(error), code: codeOf(error) };
}

export function errorOf({ name, message, code, stack }: Failure): Error {
  const Kind = name === 'UsageError' ? UsageError : name === 'DowserError' ? DowserError : Error;
  return Object.assign(new Kind(message), { code, stack });
}

/**
 * Copies the byte fields of a batch's items into one buffer, which is then moved to the other thread. Cloning them
 * would copy each twice, along with the rest of any buffer that it is a part of.
 */
export function forTransfer(items: Batch<Message>): [items: Batch<Message>, transfer: ArrayBuffer[]] {
  let size = 0;
  for (const item of items)
    for (const value of Object.values(item)) if (value instanceof Uint8Array) size += value.length;
  const { buffer } = Buffer.allocUnsafeSlow(size);
  let used = 0;
  const copies = items.map((item) => {
    const copy: Record<string, unknown> = { ...item };
    for (const [name, value] of Object.entries(copy)) {
      if (!(value instanceof Uint8Array)) continue;
      (copy[name] = new Uint8Array(buffer, used, value.length)).set(value);
      used += value.length;
    }
    return copy as unknown as Message;
  });
  return [copies, [buffer]];
}
