import type { IndexReader } from '../../store/search-index.js';

/** Ids are hashes, so the first rows in their order are a uniform sample. */
const MOST_ROWS = 20_000;
const POINTS = 200;

/** How many pages the index holds to be relevant among the first so many that were fetched. In a large crawl it is estimated. */
export async function harvestCurve(index: IndexReader): Promise<[pages: number, relevant: number][]> {
  const rows: { time: number; isRelevant: boolean }[] = [];
  for await (const { fetchedAt, label, outcome } of index.scan()) {
    if (label !== null && rows.push({ time: Date.parse(fetchedAt), isRelevant: outcome === 'relevant' }) >= MOST_ROWS)
      break;
  }
  const tallies = rows.length < MOST_ROWS ? undefined : await index.tallies();
  const scale =
    (tallies?.reduce((sum, { label, count }) => sum + (label === null ? 0 : count), 0) ?? rows.length) / rows.length;
  const step = Math.ceil(rows.length / POINTS);
  let relevant = 0;
  return rows
    .sort((a, b) => a.time - b.time)
    .flatMap(({ isRelevant }, at): [number, number][] => {
      relevant += Number(isRelevant);
      return (rows.length - 1 - at) % step === 0 ? [[Math.round((at + 1) * scale), Math.round(relevant * scale)]] : [];
    });
}
