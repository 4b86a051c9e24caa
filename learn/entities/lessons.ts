/** Pages whose values are believed, as examples for the CRF. */
import { pathOf, type Span } from '../../page/entities/lines.js';
import { occurrencesOf } from '../../page/entities/occurrences.js';
import { nearness, type Survey } from '../../page/entities/survey.js';
import type { AttributeType } from '../../schemas/entity-types.js';
import { groupBy } from '../../schemas/group-by.js';
import type { Example, LabelSet } from '../crf.js';
import { seededRandom, type Random } from '../random.js';
import type { Belief } from './decide.js';
import type { Evidence } from './evidence.js';
import { describe, type DescribedPiece } from './features.js';
import { OUTSIDE, type TagSet } from './tag-set.js';

export interface Mark extends Span, Pick<Belief, 'attribute' | 'method'> {
  /** Otherwise the value stands here, but perhaps by chance, and the place is left unlabelled. */
  readonly sure: boolean;
}

export interface Lesson {
  readonly survey: Survey;
  /** The attributes that are believed to be as marked, or to be absent. */
  readonly settled: readonly AttributeType[];
  readonly marks: readonly Mark[];
}

export interface NamedExample extends Omit<Example, 'features'> {
  readonly features: readonly (readonly string[])[];
}

/** Shared by all pages. Lines with a value are shown beyond it. */
const MAX_PIECES = 12_000;

/** A value is marked where it was found most surely, and where it stands by itself nearest to the heading. */
function marksOf(survey: Survey, { attribute, method, normal, findings }: Belief): Mark[] {
  const all = occurrencesOf(survey, attribute, normal);
  const found = findings.find(({ span, confidence }) => span && confidence >= 0.6)?.span;
  const nearest = all.find(({ alone }) => alone) ?? (found ? undefined : all.at(0));
  return [
    ...[found, nearest].flatMap((span) => (span ? { ...span, attribute, method, sure: true } : [])),
    ...all.map((span) => ({ ...span, attribute, method, sure: false })),
  ];
}

export const lessonOf = ({ survey, absent }: Evidence, beliefs: readonly Belief[]): Lesson => ({
  survey,
  settled: [...absent, ...beliefs.map(({ attribute }) => attribute)],
  marks: beliefs.flatMap((belief) => marksOf(survey, belief)),
});

/** An `open` attribute has no believed value on the page, so it may stand anywhere. */
function truthOf(
  pieces: readonly DescribedPiece[],
  marks: readonly Mark[],
  open: readonly AttributeType[],
  labels: TagSet,
): LabelSet[] {
  const labelsOf = (attribute: AttributeType): number[] => [
    labels.starts.get(attribute)!,
    ...(attribute.kind === 'text' ? [labels.starts.get(attribute)! + 1] : []),
  ];
  return labels.possible(pieces).map((possible, at) => {
    const here = marks.filter(({ start, end }) => pieces[at].start < end && start < pieces[at].end);
    const sure = here.find((mark) => mark.sure);
    const label = sure && labelsOf(sure.attribute)[pieces[at].start > sure.start ? 1 : 0];
    if (label !== undefined && possible.includes(label)) return [label];
    const allowed = [OUTSIDE, ...[...open, ...here.map(({ attribute }) => attribute)].flatMap(labelsOf)];
    return possible.filter((one) => allowed.includes(one));
  });
}

/** The lines that could mislead come first: those with a label or a typed value, and those near the heading. */
function byRisk(survey: Survey, lines: readonly DescribedPiece[][], random: Random): number[] {
  const risks = lines.map((pieces, line) => {
    const lures = Number(survey.labels[line].length > 0) + Number(survey.candidates[line].length > 0) / 2;
    return (nearness(survey, line) + lures + random()) / (pieces.length > 20 ? 2 : 1);
  });
  return [...risks.keys()].sort((a, b) => risks[b] - risks[a]);
}

/**
 * Each line is shown twice, the second time with general features only. Otherwise a site's own paths would explain
 * everything, and nothing would carry over to the next site. What repeats, such as a menu, is shown once.
 */
export function examplesOf(lessons: readonly Lesson[], labels: TagSet): NamedExample[] {
  const random = seededRandom(1);
  const shown = new Set<string>();
  return lessons.flatMap(({ survey, settled, marks: all }) => {
    const open = [...labels.starts.keys()].filter((one) => !settled.includes(one));
    const marked = groupBy(all, ({ line, attribute }) => (labels.starts.has(attribute) ? [line] : []));
    const lines = describe(survey);
    let room = MAX_PIECES / lessons.length;
    return byRisk(survey, lines, random).flatMap((line) => {
      const [pieces, marks, { runs, plain }] = [lines[line], marked.get(line) ?? [], survey.lines[line]];
      const sameness = `${survey.site} ${pathOf(runs[0].place)} ${plain} ${open.length}`;
      if (!marks.some(({ sure }) => sure) && (room <= 0 || shown.has(sameness))) return [];
      shown.add(sameness);
      room -= pieces.length;
      const chain = { possible: labels.possible(pieces), truth: truthOf(pieces, marks, open, labels) };
      return [
        { ...chain, features: pieces.map(({ general, particular }) => general.concat(particular)) },
        { ...chain, features: pieces.map(({ general }) => general) },
      ];
    });
  });
}
