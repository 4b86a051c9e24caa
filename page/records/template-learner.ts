/** Learns the templates of a site's detail pages, from the first few of each layout. */
import { entryOf } from '../../schemas/remembered.js';
import { inferTemplate } from './inference.js';
import { labelled, recurringLabels } from './labels.js';
import { hashOf, stepOf, textOf, type Part } from './part.js';
import { labelsOf, leavesIn, writePattern, type Pattern } from './pattern.js';
import type { Rules } from './rules.js';
import { ENOUGH_PAGES, fitting, isSettled, type Fitting } from './templates.js';
import { digestOf, type DetailRule } from './wrapper.js';

/** Pages are of one layout if they share this much of their paths, by Jaccard's measure. */
const MIN_OVERLAP = 0.5;
/** The nodes that are held of all sites' pages. Past it, the layout that has waited longest is forgotten. */
const MAX_NODES = 200_000;

/** Pages that differ in more places than this have no template in common. */
const MAX_TEMPLATE_SIZE = 3000;

const MAX_STRAINS = 4;

export interface Sample {
  readonly site: string;
  readonly title: string;
  readonly body: Part;
}

/** Pages of one layout that are held to learn from. */
interface Draft {
  readonly site: string;
  readonly paths: ReadonlySet<number>;
  readonly samples: Sample[];
  /** How many of them its template was last learned from. */
  learned: number;
  name?: string;
}

function pathsOf(part: Part, above = 0, paths = new Set<number>()): Set<number> {
  for (const child of part.children) {
    const path = hashOf(stepOf(child), above);
    pathsOf(child, path, paths.add(path));
  }
  return paths;
}

function overlap(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let shared = 0;
  for (const path of a) if (b.has(path)) shared++;
  return shared / (a.size + b.size - shared);
}

/** Pages will be read with only the labels that the template keeps, so it is inferred again with only those. */
function templateOf(samples: readonly Sample[]): Pattern {
  const titles = samples.map(({ title }) => title);
  const inferWith = (labels: ReadonlySet<string>): Pattern =>
    inferTemplate(
      samples.map(({ body }) => labelled(body, labels)),
      titles,
    );
  const recurring = recurringLabels(samples.map(({ body }) => body));
  const template = inferWith(recurring);
  const kept = new Set(labelsOf(template));
  return kept.size < recurring.size ? inferWith(kept) : template;
}

export class TemplateLearner {
  /** From the one that has waited longest. */
  readonly #drafts = new Set<Draft>();
  #nodes = 0;
  /** For each of a site's templates, how many pages in a row have strained it. */
  readonly #strains = new WeakMap<Rules, Map<string, number>>();

  /** Whether a template that a page has just fitted is finished, and still describes the site. One odd page is no change. */
  trusts(rules: Rules, { by, isStrained }: Fitting): boolean {
    const strains = entryOf(this.#strains, rules, () => new Map());
    const inARow = isStrained ? (strains.get(by.rule.name) ?? 0) + 1 : 0;
    strains.set(by.rule.name, inARow);
    return isSettled(by) && inARow < MAX_STRAINS;
  }

  /** Holds a page. `name` is that of the template which it fits so far. */
  note({ site, title, body }: Sample, name?: string): void {
    const paths = pathsOf(body);
    const isLike = (draft: Draft): boolean => draft.site === site && overlap(draft.paths, paths) >= MIN_OVERLAP;
    const draft = [...this.#drafts].findLast(isLike) ?? { site, paths, samples: [], learned: 0 };
    // A copy would make all of a page look like template.
    const isCopy = draft.samples.some(
      (other) => other.body.length === body.length && textOf(other.body) === textOf(body),
    );
    if (isCopy || draft.samples.length >= ENOUGH_PAGES) return;
    draft.name ??= name;
    draft.samples.push({ site, title, body });
    this.#nodes += body.size;
    this.#drafts.delete(draft);
    this.#drafts.add(draft);
    for (const oldest of this.#drafts) if (this.#nodes > MAX_NODES && oldest !== draft) this.#forget(oldest);
  }

  /** Learns from the pages that have been noted since the last time. */
  learn(rulesOf: (site: string) => Rules): void {
    for (const draft of this.#drafts) {
      const { site, samples } = draft;
      if (samples.length < 2 || samples.length === draft.learned) continue;
      draft.learned = samples.length;
      const rules = rulesOf(site);
      const name = (draft.name ??= `detail-${digestOf([...draft.paths]).slice(0, 6)}`);
      // Another thread, or an earlier run, may have seen more of them.
      const surer = rules.ofKind('detail').filter(({ rule }) => rule.name === name && rule.pages >= samples.length);
      const template = !samples.every(({ body }) => fitting(body, surer)) && templateOf(samples);
      if (template && template.size <= MAX_TEMPLATE_SIZE && leavesIn(template).some(({ names }) => names.text)) {
        const pattern = writePattern(template);
        rules.learn<DetailRule>({ kind: 'detail', name, pages: samples.length, dropped: [], rejected: [], pattern });
      }
      if (samples.length >= ENOUGH_PAGES) this.#forget(draft);
    }
  }

  #forget(draft: Draft): void {
    this.#drafts.delete(draft);
    for (const { body } of draft.samples) this.#nodes -= body.size;
  }
}
