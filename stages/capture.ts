import { mergeMap, type OperatorFunction } from 'rxjs';
import type { Ticket } from '../frontier/ticket.js';
import type { Fetched } from '../schemas/topics.js';
import type { Capture } from '../store/capture.js';

export type Log = Pick<Capture, 'append'>;

export interface Captured<T> {
  readonly answers: readonly T[];
  /** The capture's position after their records, if any was made. */
  readonly cursor?: number;
}

/** Appends each visit's result to the capture, but for the browser's own. A fetch is done only once it is there. */
export function capture<T extends { readonly ticket: Ticket; readonly fetched: Fetched }>(
  log: Log,
): OperatorFunction<readonly T[], Captured<T>> {
  return mergeMap(async (answers) => {
    const kept = answers.filter(({ ticket }) => !ticket.asking?.uncaptured).map(({ fetched }) => fetched);
    return { answers, cursor: kept.length > 0 ? await log.append(kept) : undefined };
  });
}
