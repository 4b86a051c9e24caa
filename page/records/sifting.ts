/** What the user's domain words and filter keep: regions, records, fields and values. */
import { Sieve } from '../../learn/word-filter.js';
import type { DataRecord, ExtractSettings } from '../../schemas/records.js';
import { holdsAnyOf } from './domain-words.js';
import { fieldsOf, textOfValues } from './output.js';
import { spread, textOf, type Part } from './part.js';
import type { Value } from './reading.js';
import type { Region } from './regions.js';
import type { Compiled, Rules } from './rules.js';
import { digestOf } from './wrapper.js';

type Values = readonly Value[];

const SAMPLED = 24;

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

  wantsRegion({ records }: Pick<Region, 'records'>): boolean {
    return this.#sieve?.wantsRegion(spread(records, SAMPLED).map(textOf)) ?? true;
  }

  /** By its values, but for those that the filter would drop. */
  wantsPage(values: Values): boolean {
    return this.#sieve?.wantsRecord(textOfValues(without(values, this.#unwantedFields([values])))) ?? true;
  }

  /** The paths that the rules for some regions say to pass over. Another filter's verdicts give way to this one's. */
  rejectedAmong(regions: readonly Region[], rules: Rules): Set<string> {
    const holds = ({ rule, isCorrected }: Compiled): boolean =>
      isCorrected || !this.#sieve || rule.filter === this.#digest;
    const refined = rules.ofKind('list').filter((one) => one.rule.rejected.length > 0 && holds(one));
    return new Set(
      refined.flatMap(({ rule }) => (regions.some(({ path }) => path === rule.path) ? rule.rejected : [])),
    );
  }

  /** Some records' values without the dropped fields. Their rule remembers those, and the regions that were rejected. */
  refine(
    rules: Rules,
    { rule, isCorrected }: Compiled,
    records: readonly Values[],
    rejected: readonly string[],
  ): Values[] {
    let { dropped } = rule;
    if (this.#sieve && !isCorrected && rule.filter !== this.#digest) {
      dropped = this.#unwantedFields(records);
      rules.learn({ ...rule, dropped, rejected: [...rejected], filter: this.#digest });
    } else if (this.#sieve && !isCorrected && dropped.length > 0) {
      // A field stays dropped only while no page shows it to be wanted.
      const [unwanted, seen] = [this.#unwantedFields(records), columnsOf(records)];
      dropped = dropped.filter((name) => unwanted.includes(name) || !seen.has(name));
      if (dropped.length < rule.dropped.length) rules.learn({ ...rule, dropped });
    }
    return records.map((values) => without(values, dropped));
  }

  /** The record, unless the domain's words or the filter leave nothing of it. A list's has its `part` of the page. */
  record(region: string, base: string, values: Values, part?: Part): DataRecord[] {
    const kept = this.#pruned(values);
    const whole = part ? textOf(part) : textOfValues(values);
    const text = this.#hasWord ? textOfValues(kept) : whole;
    const isWanted = (text !== '' || kept.length > 0) && (this.#sieve?.wantsRecord(whole) ?? true);
    return isWanted ? [{ text, fields: fieldsOf(kept, base), region }] : [];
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
    if (facet === 'text') (columns.get(name) ?? columns.set(name, []).get(name)!).push(`${label}\n${text}`);
  }
  return columns;
}
