/** Counts of the rows in an Elasticsearch index. */
import type { Cause, Change, HostTally, Standing, Tally } from '../search-index.js';
import { allOf, RELEVANT, selectionOf } from './queries.js';
import type { Bucket, Session } from './session.js';

interface Buckets<More = object> {
  readonly all: { readonly buckets: (Bucket & More)[] };
}

export async function countChanges(session: Session, since: number): Promise<Record<Change, number>> {
  const gone = { term: { outcome: 'gone' } };
  const staying = (firstSeenAt: object): object => ({ bool: { must_not: gone, filter: { range: { firstSeenAt } } } });
  const filters = { gone, new: staying({ gte: since }), changed: staying({ lt: since }) };
  const { all } = await session.aggregate<{ all: { buckets: Record<Change, Bucket> } }>(selectionOf({ since }), {
    all: { filters: { filters } },
  });
  return { new: all.buckets.new.doc_count, changed: all.buckets.changed.doc_count, gone: all.buckets.gone.doc_count };
}

export async function countTallies(session: Session): Promise<Tally[]> {
  type Key = Omit<Tally, 'count'>;
  const sources = ['outcome', 'label', 'language'].map((field) => ({
    [field]: { terms: { field, missing_bucket: true } },
  }));
  const { all } = await session.aggregate<{ all: { buckets: { key: Key; doc_count: number }[] } }>(allOf(), {
    all: { composite: { sources, size: 60_000 } },
  });
  return all.buckets.map(({ key, doc_count: count }) => ({ ...key, count }));
}

export async function countCauses(session: Session, limit: number): Promise<Cause[]> {
  const should = [{ bool: { must_not: { exists: { field: 'label' } } } }, { term: { outcome: 'gone' } }];
  const example = { all: { terms: { field: 'url', size: 1, order: { _key: 'asc' as const } } } };
  const details = { all: { terms: { field: 'detail', size: limit }, aggs: example } };
  const { all } = await session.aggregate<Buckets<Buckets<Buckets>>>(
    { bool: { should } },
    { all: { terms: { field: 'outcome', size: 100, order: { _key: 'asc' } }, aggs: details } },
  );
  return all.buckets
    .flatMap(({ key, all: ofOutcome }) =>
      ofOutcome.buckets.map(({ key: detail, doc_count: count, all: urls }) => {
        return { outcome: key as Standing, detail, count, example: urls.buckets[0]?.key ?? '' };
      }),
    )
    .sort((a, b) => b.count - a.count)
    .slice(0, limit);
}

export async function countHosts(session: Session, limit: number): Promise<HostTally[]> {
  const { all } = await session.aggregate<Buckets<{ relevant: Bucket }>>(allOf(), {
    all: { terms: { field: 'host', size: limit }, aggs: { relevant: { filter: RELEVANT } } },
  });
  return all.buckets.map(({ key, doc_count, relevant }) => ({
    host: key,
    total: doc_count,
    relevant: relevant.doc_count,
  }));
}
