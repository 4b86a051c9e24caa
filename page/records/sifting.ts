/** What the user's domain words and filter keep: regions, records, fields and values. */
import { Sieve } from '../../learn/sieve.js';
import type { DataRecord, ExtractSettings } from '../../schemas/records.js';
import { entryOf } from '../../schemas/remembered.js';
import { holdsAnyOf } from './domain-words.js';
import { fieldsOf, textOfValues } from './output.js';
import { spread, textOf, wordingOf, type Part } from './part.js';
import type { Value } from './reading.js';
import type { Region } from './regions.js';
import type { Compiled, Rules } from './rules.js';
import { digestOf } from './wrapper.js';

type Values = readonly Value[];
type Listed = Pick<Region, 'records'>;

const SAMPLED = 24;
const MAX_REJECTED = 16;

/** A value's link and image are named after it. */
const ownerOf = ({ name, facet }: Value): string =>
  facet === 'text' ? name : name === 'url' ? 'title' : name.replace(/ (url|image)$/, '');

const without = (values: Values, dropped: readonly string[]): Values =>
  dropped.length === 0
    ? values
    : values.filter((value) => !dropped.includes(value.name) && !dropped.includes(ownerOf(value)));

export class Sifter {
  /** Given the domain's words: whether any leaf of a record outlives the pruning. */
  readonly survives?: (record: Part) => boolean;
  readonly #hasWord?: (text: string) => boolean;
  readonly #sieve?: Sieve;
  /** Tells the rules that this filter has refined from those that another has. */
  readonly #digest?: string;

  constructor({ words = [], filter }: ExtractSettings) {
    if (words.length > 0) {
      const hasWord = (this.#hasWord = holdsAnyOf(words));
      this.survives = (record) => hasWord(textOf(record));
    }
    if (filter) [this.#sieve, this.#digest] = [new Sieve(filter), digestOf(filter)];
  }

  /** Whether the filter wants each of a page's regions, of which some are `main`. */
  wants(regions: readonly Listed[], main: readonly Listed[] = regions): boolean[] {
    const given = (region: Listed): { texts: string[]; isMain: boolean } => ({
      texts: spread(region.records, SAMPLED).map(textOf),
      isMain: main.includes(region),
    });
    return this.#sieve?.wantsRegions(regions.map(given)) ?? regions.map(() => true);
  }

  /** By a detail page's values. Its labels are the same on every page. */
  wantsPage(values: Values): boolean {
    const texts = values.flatMap(({ facet, text }) => (facet === 'text' ? text : []));
    return this.#sieve?.wantsPage(texts.join('\n')) ?? true;
  }

  /** The paths that the rules for some regions say to pass over. A filter judges for itself, but for a person's rules. */
  rejectedAmong(regions: readonly Region[], rules: Rules): Set<string> {
    const refined = rules
      .ofKind('list')
      .filter(({ rule, isCorrected }) => rule.rejected.length > 0 && (isCorrected || !this.#sieve));
    return new Set(
      refined.flatMap(({ rule }) => (regions.some(({ path }) => path === rule.path) ? rule.rejected : [])),
    );
  }

  /** Some records' values without the dropped fields. Their rule remembers those, and the regions that were `rejected`. */
  refine(
    rules: Rules,
    { rule, isCorrected }: Compiled,
    records: readonly Values[],
    rejected: readonly string[],
  ): Values[] {
    if (!this.#sieve || isCorrected) return records.map((values) => without(values, rule.dropped));
    const isOurs = rule.filter === this.#digest;
    const [unwanted, seen] = [this.#unwantedFields(records), columnsOf(records)];
    // A field stays dropped only while no page shows it to be wanted.
    const dropped = isOurs ? rule.dropped.filter((name) => unwanted.includes(name) || !seen.has(name)) : unwanted;
    const paths = [...new Set([...(isOurs ? rule.rejected : []), ...rejected])].slice(0, MAX_REJECTED);
    if (!isOurs || dropped.length < rule.dropped.length || paths.length > rule.rejected.length)
      rules.learn({ ...rule, dropped, rejected: paths, filter: this.#digest });
    return records.map((values) => without(values, dropped));
  }

  /** A region's records, but for those of which the domain's words or the filter leave nothing. A list's have `parts`. */
  records(region: string, base: string, values: readonly Values[], parts: readonly Part[] = []): DataRecord[] {
    const texts = parts.length > 0 ? parts.map(wordingOf) : values.map(textOfValues);
    const wanted = parts.length > 0 ? this.#sieve?.wantsRecords(texts) : values.map((one) => this.wantsPage(one));
    const records: DataRecord[] = [];
    texts.forEach((whole, at) => {
      const kept = this.#pruned(values[at]);
      const text = this.#hasWord ? textOfValues(kept) : whole;
      if ((text !== '' || kept.length > 0) && wanted?.[at] !== false)
        records.push({ text, fields: fieldsOf(kept, base), region });
    });
    return records;
  }

  /** The values that have one of the domain's words, or whose labels have, with their links and images. */
  #pruned(values: Values): Values {
    const hasWord = this.#hasWord;
    if (!hasWord) return values;
    const kept = new Set(values.filter(({ facet, label, text }) => facet === 'text' && hasWord(`${label}\n${text}`)));
    const names = new Set([...kept].map(({ name }) => name));
    return values.filter((value) => (value.facet === 'text' ? kept.has(value) : names.has(ownerOf(value))));
  }

  #unwantedFields(records: readonly Values[]): string[] {
    return [...columnsOf(records)].flatMap(([name, texts]) => (this.#sieve!.wantsField(texts) ? [] : name));
  }
}

/** Each field's texts, with their labels, in some of the records. */
function columnsOf(records: readonly Values[]): Map<string, string[]> {
  const columns = new Map<string, string[]>();
  for (const { name, facet, label, text } of spread(records, SAMPLED).flat()) {
    if (facet === 'text') entryOf(columns, name, () => []).push(`${label}\n${text}`);
  }
  return columns;
}
