/** What the user's domain words and filter keep: regions, records, fields and values. */
import type { Sieve } from '../../learn/word-filter.js';
import { holdsAnyOf } from './domain-words.js';
import { spread, textOf, type Part } from './part.js';
import type { Reading, Value } from './reading.js';
import type { Region } from './regions.js';

const SAMPLED = 24;

/** A value's link and image are named after it. */
const ownerOf = ({ name, facet }: Value): string =>
  facet === 'text' ? name : name === 'url' ? 'title' : name.replace(/ (url|image)$/, '');

export const without = (values: readonly Value[], dropped: readonly string[]): readonly Value[] =>
  dropped.length === 0
    ? values
    : values.filter((value) => !dropped.includes(value.name) && !dropped.includes(ownerOf(value)));

export class Sifter {
  /** Whether a text has one of the domain's words, where those are given. */
  readonly #hasWord?: (text: string) => boolean;

  constructor(
    words: readonly string[] = [],
    private readonly sieve?: Sieve,
  ) {
    if (words.length > 0) this.#hasWord = holdsAnyOf(words);
  }

  get prunes(): boolean {
    return this.#hasWord !== undefined;
  }

  /** Whether any leaf of a record outlives the pruning. */
  readonly survives = (record: Part): boolean => this.#hasWord?.(textOf(record)) ?? true;

  /** The values that have one of the domain's words, or whose labels have, with their links and images. */
  pruned(values: readonly Value[]): readonly Value[] {
    const hasWord = this.#hasWord;
    if (!hasWord) return values;
    const kept = new Set(values.filter(({ facet, label, text }) => facet === 'text' && hasWord(`${label}\n${text}`)));
    const names = new Set([...kept].map(({ name }) => name));
    return values.filter((value) => (value.facet === 'text' ? kept.has(value) : names.has(ownerOf(value))));
  }

  wantsRegion({ records }: Pick<Region, 'records'>): boolean {
    return this.sieve?.wantsRegion(spread(records, SAMPLED).map(textOf)) ?? true;
  }

  wantsRecord(text: string): boolean {
    return this.sieve?.wantsRecord(text) ?? true;
  }

  /** The names of the fields that the filter does not want. */
  unwantedFields(readings: readonly Reading[]): string[] {
    const columns = new Map<string, string[]>();
    for (const { name, facet, label, text } of spread(readings, SAMPLED).flatMap(({ values }) => values)) {
      if (facet === 'text') (columns.get(name) ?? columns.set(name, []).get(name)!).push(`${label}\n${text}`);
    }
    return [...columns].flatMap(([name, texts]) => (this.sieve?.wantsField(texts) === false ? name : []));
  }
}
