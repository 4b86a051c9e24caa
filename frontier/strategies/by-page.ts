/** What a strategy knows of each linking page, by the key that a candidate's `sources` give it. */
export type ByPage<T> = Map<number, T>;

const MOST_PAGES = 50_000;

/** Notes something of a page, and lets the oldest pages go when there are too many. */
export function remember<T>(known: ByPage<T>, key: number, value: T): void {
  known.set(key, value);
  if (known.size <= MOST_PAGES) return;
  for (const old of known.keys()) if (known.delete(old) && known.size <= MOST_PAGES / 2) return;
}

/** The sum of what some pages give to each of their links. */
export function sumOver(sources: readonly number[], known: ByPage<number> | undefined): number {
  let sum = 0;
  for (let at = 0; known && at < sources.length; at++) sum += known.get(sources[at]) ?? 0;
  return sum;
}
