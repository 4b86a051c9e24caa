/** From pages to records: decides what each page is, and reads it by its site's wrapper, which it learns on the way. */
import type { Document } from 'domhandler';
import { Sieve } from '../../learn/word-filter.js';
import type { DataRecord, ExtractSettings } from '../../schemas/records.js';
import { apart, companionsOf } from './choice.js';
import { bodyOf, headOf, type Head } from './head.js';
import { labelled } from './labels.js';
import { readAlike, readByRule, readRegion, type List } from './lists.js';
import { MarkedPage } from './marks.js';
import { outlineOf } from './outline.js';
import { recordOf, textOfValues } from './output.js';
import { textOf, type Part } from './part.js';
import { dominanceOf, Fixtures, isAttributes } from './purpose.js';
import type { Reading, Value } from './reading.js';
import { regionsOf, type Region } from './regions.js';
import type { Compiled, Rules } from './rules.js';
import { Sifter, without } from './sifting.js';
import { isSettled, labelledValuesOf, templateFor, TemplateLearner } from './templates.js';
import { digestOf, siteOf } from './wrapper.js';

export interface TreePage {
  /** Empty for a file whose address is not known. */
  readonly url: string;
  readonly tree: Document;
}

interface Surveyed extends Head {
  readonly site: string;
  readonly rules: Rules;
  readonly body: Part;
  readonly regions: readonly Region[];
  readonly marked?: MarkedPage;
}

/** The weightiest regions are the only ones that could be a page's list. */
const CANDIDATES = 8;
/** A page that is no description either gives its main region, if that has this much dominance. */
const LEAST_DOMINANCE = 0.3;
const PRODUCT_DOMINANCE = 4;

export class Extractor {
  readonly #sifter: Sifter;
  readonly #filter?: string;
  readonly #fixtures = new Fixtures();
  readonly #learner = new TemplateLearner();

  constructor(
    private readonly settings: ExtractSettings,
    private readonly rulesOf: (site: string) => Rules,
  ) {
    this.#sifter = new Sifter(settings.words, settings.filter && new Sieve(settings.filter));
    this.#filter = settings.filter && digestOf(settings.filter);
  }

  /** Each page's records. Templates learn from all the pages before any is read by one. */
  extract(pages: readonly TreePage[]): DataRecord[][] {
    const surveyed = pages.map((page) => this.#survey(page));
    const plans = surveyed.map((page) => this.#markedRecords(page) ?? this.#plan(page));
    this.#learner.learn(this.rulesOf);
    return plans.map((plan) => (Array.isArray(plan) ? plan : plan()));
  }

  #survey({ url, tree }: TreePage): Surveyed {
    const [site, head] = [siteOf(url), headOf(tree, url)];
    const rules = this.rulesOf(site);
    const { marks: given } = this.settings;
    const marks = given ? [{ kind: 'marked', name: 'marked', ...given } as const, ...rules.marks] : rules.marks;
    const marked = marks.length > 0 ? new MarkedPage(tree, url, marks) : undefined;
    const body = marked?.body ?? outlineOf(bodyOf(tree));
    const regions = regionsOf(body, this.#sifter.prunes ? this.#sifter.survives : undefined);
    for (const region of regions.slice(0, CANDIDATES)) this.#fixtures.note(site, region, head.title, body);
    return { ...head, site, rules, body, regions, marked };
  }

  #markedRecords(page: Surveyed): DataRecord[] | undefined {
    const lists = [...(page.marked?.lists() ?? [])];
    if (lists.length === 0) return undefined;
    return lists.flatMap(({ name, records, values }) =>
      (values ?? readAlike(records).map((reading) => reading.values)).flatMap((one, at) =>
        this.#record(page, name, one, records[at]),
      ),
    );
  }

  /** A list page's records, or else how to read the page once the templates have learned from it. */
  #plan(page: Surveyed): DataRecord[] | (() => DataRecord[]) {
    const { site, rules, body } = page;
    const { candidates, rejected } = this.#candidates(page);
    const read = (regions: readonly Region[]): DataRecord[] =>
      apart(regions).flatMap((region) => this.#listRecords(page, readRegion(body, region, rules), rejected));
    if (this.settings.allRegions) return read(candidates);

    const main = candidates.at(0);
    const dominance = main ? dominanceOf(main, body) / (page.isProduct ? PRODUCT_DOMINANCE : 1) : 0;
    const known = this.#knownList(page, main, dominance);
    if (known?.by.isCorrected || (known && dominance >= 1)) return this.#listRecords(page, known, rejected);
    if (main && dominance >= 1) return read([main, ...companionsOf(main, candidates.slice(1))]);

    const described = labelled(body);
    const fitting = templateFor(described, rules);
    if (fitting && isSettled(fitting.by)) return this.#detailRecord(page, fitting.by, fitting.reading);
    const values = labelledValuesOf(described, page.title);
    if (known && !fitting && values.length < 4) return this.#listRecords(page, known, rejected);
    this.#learner.note(site, described, fitting?.by.rule.name);
    return () => {
      const learned = templateFor(described, rules);
      if (learned) return this.#detailRecord(page, learned.by, learned.reading);
      if (values.length > 2) return this.#record(page, 'detail', values);
      return main && dominance >= LEAST_DOMINANCE ? read([main]) : [];
    };
  }

  /** The regions that might be the page's list, and the paths of weightier ones that the filter turned down. */
  #candidates({ site, rules, regions }: Surveyed): { candidates: Region[]; rejected: string[] } {
    const paths = new Set(regions.map(({ path }) => path));
    const holds = ({ rule, isCorrected }: Compiled): boolean =>
      isCorrected || !this.#filter || rule.filter === this.#filter;
    const passedOver = rules
      .ofKind('list')
      .flatMap((one) => (paths.has(one.rule.path) && holds(one) ? one.rule.rejected : []));
    const [candidates, rejected]: [Region[], string[]] = [[], []];
    for (const region of regions) {
      if (!this.settings.allRegions && candidates.length === CANDIDATES) break;
      if (passedOver.includes(region.path)) continue;
      if (!this.settings.allRegions && (this.#fixtures.has(site, region) || isAttributes(region))) continue;
      if (this.#sifter.wantsRegion(region)) candidates.push(region);
      else if (candidates.length === 0) rejected.push(region.path);
    }
    return { candidates, rejected: rejected.filter((path) => !candidates.some((region) => region.path === path)) };
  }

  /** The list that a rule finds where matching would miss it, as on a last page with one record. */
  #knownList({ rules, body }: Surveyed, main: Region | undefined, dominance: number): List | undefined {
    const lists = rules.ofKind('list');
    for (const by of lists) {
      if (by.rule.path === main?.path && dominance >= 1 && by.rule.opener === main.opener) return undefined;
      if (!by.isCorrected && dominance >= 1 && by.pattern.size < 4) continue;
      const list = readByRule(body, by);
      const length = list.records.reduce((sum, record) => sum + record.length, 0);
      const isWeighty = by.isCorrected || dominance < 1 || (list.records.length < 3 && length >= main!.weight / 2);
      if (length > 0 && isWeighty && this.#sifter.wantsRegion(list)) return list;
    }
    return undefined;
  }

  #listRecords(page: Surveyed, { by, records, readings }: List, rejected: readonly string[]): DataRecord[] {
    const dropped = this.#refine(page.rules, by, readings, rejected);
    return readings.flatMap(({ values }, at) => this.#record(page, by.rule.name, values, records[at], dropped));
  }

  #detailRecord(page: Surveyed, by: Compiled, reading: Reading): DataRecord[] {
    const unwanted = by.isCorrected ? [] : this.#sifter.unwantedFields([reading]);
    const isWanted = this.#sifter.wantsRecord(textOfValues(without(reading.values, unwanted)));
    return isWanted
      ? this.#record(page, by.rule.name, without(reading.values, this.#refine(page.rules, by, [reading], [])))
      : [];
  }

  /** Has the rule remember what the filter drops, and gives the fields to leave out. */
  #refine(
    rules: Rules,
    { rule, isCorrected }: Compiled,
    readings: readonly Reading[],
    rejected: readonly string[],
  ): readonly string[] {
    if (!this.#filter || isCorrected) return rule.dropped;
    const unwanted = this.#sifter.unwantedFields(readings);
    const seen = new Set(readings.flatMap(({ values }) => values.map(({ name }) => name)));
    // A field stays dropped only while no page shows it to be wanted.
    const dropped =
      rule.filter === this.#filter
        ? rule.dropped.filter((name) => unwanted.includes(name) || !seen.has(name))
        : unwanted;
    if (rule.filter !== this.#filter) rules.learn({ ...rule, dropped, rejected: [...rejected], filter: this.#filter });
    else if (dropped.length < rule.dropped.length) rules.learn({ ...rule, dropped });
    return dropped;
  }

  /** Nothing, if the domain's words or the filter leave nothing of it. */
  #record(
    { base }: Head,
    region: string,
    values: readonly Value[],
    part?: Part,
    dropped: readonly string[] = [],
  ): DataRecord[] {
    const kept = this.#sifter.pruned(without(values, dropped));
    const text = part && !this.#sifter.prunes ? textOf(part) : textOfValues(kept);
    const isWanted = (text !== '' || kept.length > 0) && this.#sifter.wantsRecord(part ? textOf(part) : text);
    return isWanted ? [recordOf(region, text, kept, base)] : [];
  }
}
