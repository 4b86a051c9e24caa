/** Learns the templates of a site's detail pages, from the first few of each layout. */
import { inferTemplate } from './inference.js';
import { hashOf, leavesOf, stepOf, textOf, type Part } from './part.js';
import { leavesIn, writePattern } from './pattern.js';
import { contentOf } from './purpose.js';
import { Reading, type Value } from './reading.js';
import type { Compiled, Rules } from './rules.js';
import { digestOf, type DetailRule } from './wrapper.js';

/** A template that was learned from so many pages is left as it is, until pages stop fitting it. */
const ENOUGH_PAGES = 12;
/** Pages are of one layout if they share this much of their paths, by Jaccard's measure. */
const MIN_OVERLAP = 0.5;
const MIN_FIT = 0.75;
/** The nodes that are held of all sites' pages. Past it, the layout that has waited longest is forgotten. */
const MAX_NODES = 200_000;

/** Pages of one layout that are held to learn from. */
interface Draft {
  readonly site: string;
  readonly paths: ReadonlySet<number>;
  readonly pages: Part[];
  /** How many of them its template was last learned from. */
  learned: number;
  name?: string;
}

function pathsOf(part: Part, above = 0, paths = new Set<number>()): Set<number> {
  for (const child of part.children) {
    const path = hashOf(child.label, hashOf(stepOf(child), above));
    pathsOf(child, path, paths.add(path));
  }
  return paths;
}

function overlap(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let shared = 0;
  for (const path of a) if (b.has(path)) shared++;
  return shared / (a.size + b.size - shared);
}

export interface Fitting {
  readonly by: Compiled<DetailRule>;
  readonly reading: Reading;
}

/** A person's template that fits a page or else, of those that do, the one that was learned from most pages. */
export function templateFor(page: Part, rules: Rules): Fitting | undefined {
  const templates = rules
    .ofKind('detail')
    .sort((a, b) => Number(b.isCorrected) - Number(a.isCorrected) || b.rule.pages - a.rule.pages);
  for (const by of templates) {
    const reading = new Reading(by.pattern, page);
    if (reading.fit >= MIN_FIT && reading.values.length > 0) return { by, reading };
  }
  return undefined;
}

function headingOf(part: Part): Part | undefined {
  if (part.tag === 'h1' && part.length > 0) return part;
  return part.children.reduce<Part | undefined>((found, child) => found ?? headingOf(child), undefined);
}

/** What a labelled page says with no template to go by: its heading, and the first value of each label. */
export function labelledValuesOf(page: Part, title: string): Value[] {
  const content = contentOf(page);
  const heading = headingOf(content);
  const values = new Map([
    ['title', { name: 'title', facet: 'text', label: '', text: heading ? textOf(heading) : title } as Value],
  ]);
  for (const { label, text } of leavesOf(content)) {
    if (label && text && !values.has(label)) values.set(label, { name: label, facet: 'text', label, text });
  }
  return [...values.values()].filter(({ text }) => text);
}

export const isSettled = ({ rule, isCorrected }: Compiled<DetailRule>): boolean =>
  isCorrected || rule.pages >= ENOUGH_PAGES;

export class TemplateLearner {
  /** From the one that has waited longest. */
  readonly #drafts = new Set<Draft>();
  #nodes = 0;

  /** Holds a labelled page. `name` is that of the template which it fits so far. */
  note(site: string, page: Part, name?: string): void {
    const paths = pathsOf(page);
    const isLike = (draft: Draft): boolean => draft.site === site && overlap(draft.paths, paths) >= MIN_OVERLAP;
    const draft = [...this.#drafts].findLast(isLike) ?? { site, paths, pages: [], learned: 0 };
    // A copy would make all of a page look like template.
    const isCopy = draft.pages.some((other) => other.length === page.length && textOf(other) === textOf(page));
    if (isCopy || draft.pages.length >= ENOUGH_PAGES) return;
    draft.name ??= name;
    draft.pages.push(page);
    this.#nodes += page.size;
    this.#drafts.delete(draft);
    this.#drafts.add(draft);
    for (const oldest of this.#drafts) if (this.#nodes > MAX_NODES && oldest !== draft) this.#forget(oldest);
  }

  /** Learns from the pages that have been noted since the last time. */
  learn(rulesOf: (site: string) => Rules): void {
    for (const draft of this.#drafts) {
      const { site, pages } = draft;
      if (pages.length < 2 || pages.length === draft.learned) continue;
      draft.learned = pages.length;
      const rules = rulesOf(site);
      const name = (draft.name ??= `detail-${digestOf([...draft.paths]).slice(0, 6)}`);
      const earlier = rules.ofKind('detail').find(({ rule }) => rule.name === name);
      // Another thread, or an earlier run, may have seen more of them.
      const isBetter =
        !earlier ||
        earlier.rule.pages < pages.length ||
        !pages.every((page) => new Reading(earlier.pattern, page).fit >= MIN_FIT);
      const template = isBetter && inferTemplate(pages);
      if (template && leavesIn(template).some(({ names }) => names.text)) {
        rules.learn<DetailRule>({
          kind: 'detail',
          name,
          pages: pages.length,
          dropped: [],
          rejected: [],
          pattern: writePattern(template),
        });
      }
      if (pages.length >= ENOUGH_PAGES) this.#forget(draft);
    }
  }

  #forget(draft: Draft): void {
    this.#drafts.delete(draft);
    for (const { size } of draft.pages) this.#nodes -= size;
  }
}
