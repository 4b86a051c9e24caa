/** From pages to records: decides what each page is, and reads it by its site's wrapper, which it learns on the way. */
import type { Document } from 'domhandler';
import type { DataRecord, ExtractSettings } from '../../schemas/records.js';
import { apart, knownList, withCompanions } from './choice.js';
import { Fixtures } from './fixtures.js';
import { bodyOf, headOf, type Head } from './head.js';
import { readAlike, readRegion, type List } from './lists.js';
import { MarkedPage } from './marks.js';
import { outlineOf } from './outline.js';
import type { Part } from './part.js';
import { dominanceOf, isAttributes } from './purpose.js';
import type { Value } from './reading.js';
import { regionsOf, type Region } from './regions.js';
import type { Rules } from './rules.js';
import { Sifter } from './sifting.js';
import { TemplateLearner } from './template-learner.js';
import { fitting, isSettled, labelledValuesOf, outweighsLists, type Fitting } from './templates.js';
import { siteOf } from './wrapper.js';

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
const CANDIDATES = 12;
/** A page that describes nothing gives its main region after all, if that has this much dominance. */
const LEAST_DOMINANCE = 0.3;
/** A page that says that it shows a product is a list page only if the list has this much. */
const PRODUCT_DOMINANCE = 4;
/** A title and two labelled values describe a thing. */
const LEAST_VALUES = 3;

export class Extractor {
  readonly #sifter: Sifter;
  readonly #fixtures = new Fixtures();
  readonly #learner = new TemplateLearner();

  constructor(
    private readonly settings: ExtractSettings,
    private readonly rulesOf: (site: string) => Rules,
  ) {
    this.#sifter = new Sifter(settings);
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
    const regions = regionsOf(body, this.#sifter.survives);
    for (const region of regions.slice(0, CANDIDATES)) this.#fixtures.note(site, region, head.title, body);
    return { ...head, site, rules, body, regions, marked };
  }

  /** Selectors that are given as settings are all that counts. A wrapper's apply to the pages that they match. */
  #markedRecords({ marked, base }: Surveyed): DataRecord[] | undefined {
    const lists = [...(marked?.lists() ?? [])];
    if (lists.length === 0) return (this.settings.marks?.records ?? this.settings.marks?.fields) ? [] : undefined;
    return lists.flatMap(({ name, records, values }) =>
      this.#sifter.records(name, base, values ?? readAlike(records), records),
    );
  }

  /** A list page's records, or else how to read the page once the templates have learned from it. */
  #plan(page: Surveyed): DataRecord[] | (() => DataRecord[]) {
    const { rules, body } = page;
    const { wanted, rejected } = this.#candidates(page);
    const read = (regions: readonly Region[]): DataRecord[] =>
      apart(regions).flatMap((region) => this.#listRecords(page, readRegion(body, region, rules), rejected));
    if (this.settings.allRegions) return read(wanted);

    const main = wanted.at(0);
    const dominance = main
      ? dominanceOf(main, body, this.#sifter.survives) / (page.isProduct ? PRODUCT_DOMINANCE : 1)
      : 0;
    const known = knownList(body, rules, dominance >= 1 ? main : undefined, (list) => this.#sifter.wants([list])[0]);
    if (known && (known.by.isCorrected || dominance >= 1)) return this.#listRecords(page, known, rejected);
    const templates = rules.ofKind('detail');
    const fitted = fitting(body, dominance < 1 ? templates : templates.filter(outweighsLists));
    if (fitted && (this.#learner.trusts(rules, fitted) || dominance >= 1)) return this.#detailRecord(page, fitted);
    if (dominance >= 1) return read(withCompanions(wanted));

    const values = labelledValuesOf(body, page.title);
    if (known && !fitted && (values.length <= LEAST_VALUES || isMostOf(known, values)))
      return this.#listRecords(page, known, rejected);
    this.#learner.note(page, fitted && !isSettled(fitted.by) ? fitted.by.rule.name : undefined);
    return () => {
      const learned = fitting(body, rules.ofKind('detail'));
      if (learned) return this.#detailRecord(page, learned);
      if (main && dominance >= LEAST_DOMINANCE && values.length <= LEAST_VALUES + 1) return read([main]);
      return values.length >= LEAST_VALUES ? this.#sifter.records('detail', page.base, [values]) : [];
    };
  }

  /** The regions that might be the page's list, and the paths of weightier ones that the filter turned down. */
  #candidates({ site, rules, regions, body }: Surveyed): { wanted: Region[]; rejected: string[] } {
    const { allRegions } = this.settings;
    const passedOver = this.#sifter.rejectedAmong(regions, rules);
    const couldBeList = (region: Region): boolean =>
      allRegions || !(this.#fixtures.has(site, region) || isAttributes(region, body));
    const candidates = regions
      .slice(0, allRegions ? Infinity : CANDIDATES)
      .filter((region) => !passedOver.has(region.path) && couldBeList(region));
    const verdicts = this.#sifter.wants(candidates, withCompanions(candidates));
    const wanted = candidates.filter((_, at) => verdicts[at]);
    const paths = new Set(wanted.map(({ path }) => path));
    const rejected = candidates.slice(0, Math.max(0, verdicts.indexOf(true))).map(({ path }) => path);
    return { wanted, rejected: rejected.filter((path) => !paths.has(path)) };
  }

  #listRecords({ rules, base }: Surveyed, { by, records, values }: List, rejected: readonly string[]): DataRecord[] {
    return this.#sifter.records(by.rule.name, base, this.#sifter.refine(rules, by, values, rejected), records);
  }

  #detailRecord({ rules, base }: Surveyed, { by, values }: Fitting): DataRecord[] {
    if (!this.#sifter.wantsPage(values)) return [];
    return this.#sifter.records(by.rule.name, base, this.#sifter.refine(rules, by, [values], []));
  }
}

/** Whether a page's labelled values are mostly those of a list's records. */
function isMostOf({ values: [first] }: List, values: readonly Value[]): boolean {
  return first.filter(({ label }) => label).length >= values.length / 2;
}
