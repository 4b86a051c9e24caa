/** Groups of near-duplicates, worked out when they are read, so that the order in which pages came decides nothing. */
import { bandsOf, cosineOf, DUPLICATE_COSINE, termCountsOf, type TermCounts } from '../../page/fingerprint.js';
import type { StoredPage } from './stored.js';

/** What it takes to find a page's near-duplicates, and to choose among them. */
export type Print = Pick<StoredPage, 'id' | 'url' | 'fingerprint' | 'canonical' | 'date' | 'fetchedAt'>;

export interface PrintSource {
  /** The relevant pages that have any of these bands. */
  sharing(bands: readonly string[]): Promise<Print[]>;
  texts(ids: readonly string[]): Promise<Map<string, string>>;
}

/** The pages of one fingerprint, by id. They agree in every bin, and are taken for copies without reading them. */
type Twins = readonly Print[];

/** The fingerprints that have one band, in order. */
interface Bucket {
  readonly twins: readonly Twins[];
  readonly places: ReadonlyMap<string, number>;
}

/** A page is compared with so many on either side of it in a bucket, so that a crowded one costs no more a page. */
const REACH = 16;
/** Keeps the texts that are held at once few. */
const PAGES_AT_A_TIME = 256;

const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
const keyOf = ([{ fingerprint }]: Twins): string => fingerprint!;

/** The page that most others name as canonical, before any that names another; then the newest. */
function inOrder(pages: readonly Print[]): Print[] {
  const votes = new Map<string | null, number>();
  for (const { canonical } of pages) votes.set(canonical, (votes.get(canonical) ?? 0) + 1);
  const standing = ({ url, canonical }: Print): number => votes.get(url) ?? (canonical ? -1 : 0);
  return pages.toSorted(
    (a, b) =>
      standing(b) - standing(a) ||
      compare(b.date ?? '', a.date ?? '') ||
      b.fetchedAt - a.fetchedAt ||
      compare(a.url, b.url),
  );
}

/** A group is all the pages that are joined by pairs of near-duplicates. It is remembered, so use one for one read. */
export class Duplicates {
  readonly #groups = new Map<string, readonly Print[]>();
  /** Crowded buckets stay from one call to the next. */
  readonly #buckets = new Map<string, Bucket>();

  constructor(private readonly source: PrintSource) {}

  /** Each page's group, its best page first. Pages of one group get the same array. */
  async groupsOf(pages: readonly Print[]): Promise<(readonly Print[])[]> {
    for (let from = 0; from < pages.length; from += PAGES_AT_A_TIME) {
      const some = pages.slice(from, from + PAGES_AT_A_TIME);
      await this.#explore(some.filter(({ id, fingerprint }) => fingerprint && !this.#groups.has(id)));
      for (const [band, { twins }] of this.#buckets) if (twins.length <= REACH) this.#buckets.delete(band);
    }
    return pages.map((page) => this.#groups.get(page.id) ?? [page]);
  }

  /** Searches outward from some pages, a round of look-ups for each step. */
  async #explore(starts: readonly Print[]): Promise<void> {
    const joined = new Map<string, Twins[]>();
    const counts = new Map<string, TermCounts>();
    let edge = [...new Set(starts.map(({ fingerprint }) => fingerprint!))];
    while (edge.length > 0) {
      await this.#load(edge.flatMap(bandsOf));
      const pairs = edge.flatMap((key) => this.#pairsOf(key, joined));
      await this.#count(pairs.flat(), counts);
      edge = [];
      for (const [own, other] of pairs) {
        const [ours, theirs] = [joined.get(keyOf(own))!, joined.get(keyOf(other)) ?? [other]];
        if (ours === theirs || cosineOf(counts.get(keyOf(own))!, counts.get(keyOf(other))!) <= DUPLICATE_COSINE)
          continue;
        if (!joined.has(keyOf(other))) edge.push(keyOf(other));
        const [larger, smaller] = ours.length >= theirs.length ? [ours, theirs] : [theirs, ours];
        for (const twins of smaller) {
          larger.push(twins);
          joined.set(keyOf(twins), larger);
        }
      }
    }
    for (const members of new Set(joined.values())) {
      const group = inOrder(members.flat());
      if (group.length > 1) for (const { id } of group) this.#groups.set(id, group);
    }
  }

  async #load(bands: readonly string[]): Promise<void> {
    const wanted = new Map(bands.filter((band) => !this.#buckets.has(band)).map((band) => [band, [] as Twins[]]));
    if (wanted.size === 0) return;
    const found = await this.source.sharing([...wanted.keys()]);
    found.sort((a, b) => compare(a.fingerprint!, b.fingerprint!) || compare(a.id, b.id));
    for (let from = 0, to = 0; from < found.length; from = to) {
      while (found[to]?.fingerprint === found[from].fingerprint) to++;
      const twins = found.slice(from, to);
      for (const band of bandsOf(keyOf(twins))) wanted.get(band)?.push(twins);
    }
    for (const [band, twins] of wanted)
      this.#buckets.set(band, { twins, places: new Map(twins.map((same, at) => [keyOf(same), at])) });
  }

  /** Enters a fingerprint as a group, if it is in none, and pairs it with its neighbours outside that group. */
  #pairsOf(key: string, joined: Map<string, Twins[]>): [Twins, Twins][] {
    const neighbours = new Map<string, Twins>();
    for (const band of bandsOf(key)) {
      const { twins, places } = this.#buckets.get(band)!;
      const at = places.get(key);
      if (at === undefined) continue;
      for (const near of twins.slice(Math.max(0, at - REACH), at + REACH + 1)) neighbours.set(keyOf(near), near);
    }
    // A running crawl may have replaced the page since it was read.
    const own = neighbours.get(key);
    if (!own) return [];
    if (!joined.has(key)) joined.set(key, [own]);
    const outside = [...neighbours].filter(([other]) => joined.get(other) !== joined.get(key));
    return outside.map(([, near]) => [own, near]);
  }

  async #count(needed: readonly Twins[], counts: Map<string, TermCounts>): Promise<void> {
    const unread = [...new Map(needed.map((twins) => [keyOf(twins), twins[0].id]))].filter(([key]) => !counts.has(key));
    for (let from = 0; from < unread.length; from += PAGES_AT_A_TIME) {
      const some = unread.slice(from, from + PAGES_AT_A_TIME);
      const texts = await this.source.texts(some.map(([, id]) => id));
      for (const [key, id] of some) counts.set(key, termCountsOf(texts.get(id) ?? ''));
    }
  }
}
