import { mergeMap, type OperatorFunction } from 'rxjs';
import type { Fetched } from '../schemas/topics.js';
import type { Capture } from '../store/capture.js';

export type Log = Pick<Capture, 'append'>;

export interface Captured<T> {
  readonly answers: readonly T[];
  /** The capture's position after their records. */
  readonly cursor: number;
}

/** Appends each visit's result to the capture. A fetch is done only once it is there. */
export function capture<T extends { readonly fetched: Fetched }>(
  log: Log,
): OperatorFunction<readonly T[], Captured<T>> {
  return mergeMap(async (answers) => ({ answers, cursor: await log.append(answers.map(({ fetched }) => fetched)) }));
}
