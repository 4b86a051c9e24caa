import { map, type OperatorFunction } from 'rxjs';
import { isOutcome, type Outcome, type Visit } from './topics.js';

export interface Message {
  readonly visit: Visit;
}

export type Batch<T> = readonly (T | Outcome)[];

/** An operator that gives one batch for each batch, in order, and one item for each item. */
export type Stage<In, Out> = OperatorFunction<Batch<In>, Batch<Out>>;

export const pagesOf = <T extends Message>(batch: Batch<T>): T[] => batch.filter((item): item is T => !isOutcome(item));

/** Replaces each page of a batch and keeps its outcomes. `index` counts the pages alone, as `pagesOf` gives them. */
export function mapPages<In extends Message, Out>(
  batch: Batch<In>,
  transform: (page: In, index: number) => Out | Outcome,
): Batch<Out> {
  let index = 0;
  return batch.map((item) => (isOutcome(item) ? item : transform(item, index++)));
}

/** The stage that treats each page by itself. */
export const eachPage = <In extends Message, Out>(transform: (page: In) => Out | Outcome): Stage<In, Out> =>
  map((batch) => mapPages(batch, transform));
