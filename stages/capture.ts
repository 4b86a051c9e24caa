import { mergeMap, type OperatorFunction } from 'rxjs';
import type { Fetched } from '../schemas/topics.js';
import type { Capture } from '../store/capture.js';

export type Log = Pick<Capture, 'append'>;

export interface Captured {
  /** The capture's position after the record. */
  readonly cursor: number;
}

/** Appends each visit's result to the capture. A fetch is done only once it is there. */
export function capture<T extends { readonly fetched: Fetched }>(log: Log): OperatorFunction<T, T & Captured> {
  return mergeMap(async (answer) => ({ ...answer, cursor: await log.append(answer.fetched) }));
}
