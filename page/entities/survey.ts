/** A page as one type of entity sees it: where its labels stand, and what could be a value. */
import type { AttributeType, EntityType } from '../../schemas/entity-types.js';
import { labelsOf, type Label } from './labels.js';
import type { Match } from './numbers.js';
import type { Outline } from './outline.js';
import { findValues } from './values.js';

/** A piece of text that has the form of an attribute's values. */
export interface Candidate extends Match {
  readonly attribute: AttributeType;
}

export interface Survey extends Outline {
  readonly type: EntityType;
  /** For each line, the labels that stand in it or over it, in order. */
  readonly labels: readonly (readonly Label[])[];
  readonly candidates: readonly (readonly Candidate[])[];
}

export function surveyOf(outline: Outline, type: EntityType): Survey {
  const labels = labelsOf(outline.lines, type);
  const candidates = outline.lines.map(({ plain }, line) =>
    type.attributes.flatMap((attribute) => {
      const unit = labels[line].find((label) => label.attribute === attribute)?.unit;
      return findValues(attribute, plain, outline.locale, unit)
        .filter(({ start, end }) => !labels[line].some((label) => label.start <= start && end <= label.end))
        .map((match) => ({ ...match, attribute }));
    }),
  );
  return { ...outline, type, labels, candidates };
}

/** From 1 at the heading towards 0. What a page is about follows its heading, and what comes late is about other things. */
export function nearness({ heading }: Outline, line: number): number {
  const distance = heading ? line - heading.line : line / 4;
  return 1 / (1 + (distance < 0 ? -distance / 15 : distance / 80));
}
