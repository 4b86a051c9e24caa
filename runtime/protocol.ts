/** What a thread and its owner say to each other. Each call gets one reply, in order. */
import { codeOf, DowserError, messageOf, UsageError } from '../schemas/errors.js';
import type { Batch, Message } from '../schemas/stage.js';
import type { FlowAddress } from './flow.js';

/** The steps of a flow from `first` up to `last`, which run fused in one thread. */
export interface Assignment {
  readonly address: Omit<FlowAddress, 'flow'>;
  readonly first: number;
  readonly last: number;
  /** The folder of the stages' shelf. Without one, each thread has an empty shelf of its own. */
  readonly shelf?: string;
}

export interface Processed {
  readonly items: Batch<Message>;
  /** The time in each step. */
  readonly ms: readonly number[];
  /** A buffer that holds the items' bytes and nothing else, so that it may be given away. */
  readonly crate?: ArrayBuffer;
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

export interface Call {
  readonly name: keyof Calls;
  readonly argument: unknown;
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
