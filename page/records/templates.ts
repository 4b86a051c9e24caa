/** Reads a detail page: by its site's template or, while there is none, by its labels alone. */
import { labelled } from './labels.js';
import { leavesOf, textOf, type Part } from './part.js';
import { labelsOf, type Pattern } from './pattern.js';
import { contentOf } from './purpose.js';
import { Reading, type Value } from './reading.js';
import type { Compiled } from './rules.js';
import type { DetailRule } from './wrapper.js';

/** A template that was learned from so many pages is left as it is, until pages stop fitting it. */
export const ENOUGH_PAGES = 12;
const MIN_FIT = 0.75;

export const isSettled = ({ rule, isCorrected }: Compiled<DetailRule>): boolean =>
  isCorrected || rule.pages >= ENOUGH_PAGES;

/** A template that requires so many labelled values fits no list page. */
const TELLING_LABELS = 4;

const requiredLabels = ({ optional, label, children }: Pattern): number =>
  optional ? 0 : children.reduce((sum, child) => sum + requiredLabels(child), label ? 1 : 0);

/** Whether a page that fits is a detail page, however long a list it has too. */
export const outweighsLists = (template: Compiled<DetailRule>): boolean =>
  template.isCorrected || (isSettled(template) && requiredLabels(template.pattern) >= TELLING_LABELS);

export interface Fitting {
  readonly by: Compiled<DetailRule>;
  readonly values: readonly Value[];
  /** It fits, but the page has changed in part. */
  readonly isStrained: boolean;
}

/** A person's template that fits a page. Or else the one learned from most pages, of those that fit without strain if any do. */
export function fitting(body: Part, templates: readonly Compiled<DetailRule>[]): Fitting | undefined {
  if (templates.length === 0) return undefined;
  const page = labelled(body, new Set(templates.flatMap(({ pattern }) => labelsOf(pattern))));
  let strained: Fitting | undefined;
  for (const by of templates.toSorted(
    (a, b) => Number(b.isCorrected) - Number(a.isCorrected) || b.rule.pages - a.rule.pages,
  )) {
    const { fit, values, isStrained } = new Reading(by.pattern, page);
    if (fit < MIN_FIT || values.length === 0) continue;
    if (by.isCorrected || !isStrained) return { by, values, isStrained: false };
    strained ??= { by, values, isStrained };
  }
  return strained;
}

function headingOf(part: Part): Part | undefined {
  if (part.tag === 'h1' && part.length > 0) return part;
  return part.children.reduce<Part | undefined>((found, child) => found ?? headingOf(child), undefined);
}

/** A page's heading, and the first value of each label. */
export function labelledValuesOf(body: Part, title: string): Value[] {
  const content = labelled(contentOf(body));
  const heading = headingOf(content);
  const values = new Map<string, Value>();
  for (const { label, text } of [
    { label: '', text: heading ? textOf(heading) : title },
    ...leavesOf(content).filter(({ label }) => label),
  ]) {
    if (text && !values.has(label)) values.set(label, { name: label || 'title', facet: 'text', label, text });
  }
  return [...values.values()];
}
