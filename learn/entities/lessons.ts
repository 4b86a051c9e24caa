/** Pages whose values are believed, as examples for the CRF. */
import type { Span } from '../../page/entities/lines.js';
import { occurrencesOf } from '../../page/entities/occurrences.js';
import { isDisowned } from '../../page/entities/rules.js';
import { nearness, type Survey } from '../../page/entities/survey.js';
import type { AttributeType } from '../../schemas/entity-types.js';
import { fitCrf, type Crf, type Example, type LabelSet } from '../crf.js';
import { seededRandom, shuffled } from '../random.js';
import type { Belief } from './decide.js';
import { describe, type DescribedPiece } from './features.js';
import { fieldOf, idsOf, Labels, OUTSIDE, slotOf, UNTAUGHT, type Tagger } from './tagger.js';

export interface Lesson {
  readonly survey: Survey;
  readonly beliefs: readonly Belief[];
}

interface Mark extends Span {
  readonly attribute: AttributeType;
  /** Otherwise the value stands here, but perhaps by chance, and the place is left unlabelled. */
  readonly sure: boolean;
}

interface NamedExample extends Omit<Example, 'features'> {
  readonly features: readonly (readonly string[])[];
}

const PENALTY = 0.5;
const STEPS = { afresh: 50, again: 25 };
/** Shared by all pages, for their lines with no value. */
const MAX_PLAIN_PIECES = 12_000;
/** A feature that is rarer, and never on a value, teaches little. */
const LEAST_COUNT = 5;

/** A value is marked where it was found most surely, and where it stands by itself nearest to the heading. */
function marksOf(survey: Survey, { attribute, normal, findings }: Belief): Mark[] {
  const all = occurrencesOf(survey, attribute, normal);
  const found = findings.flatMap(({ span, confidence }) => (span && confidence >= 0.6 ? span : [])).slice(0, 1);
  const nearest = all.find(({ alone }) => alone) ?? (found.length > 0 ? undefined : all.at(0));
  return [
    ...[...found, ...(nearest ? [nearest] : [])].map((span) => ({ ...span, attribute, sure: true })),
    ...all.map((span) => ({ ...span, attribute, sure: false })),
  ];
}

function truthOf(
  pieces: readonly DescribedPiece[],
  marks: readonly Mark[],
  open: readonly AttributeType[],
  labels: Labels,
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

/**
 * Each line is shown twice, the second time with general features only. Otherwise a site's own paths would explain
 * everything, and nothing would carry over to the next site. What repeats, such as a menu, is shown once.
 */
function examplesOf(lessons: readonly Lesson[], marked: readonly Mark[][], labels: Labels): NamedExample[] {
  const random = seededRandom(1);
  const shown = new Set<string>();
  return lessons.flatMap(({ survey, beliefs }, page) => {
    const open = [...labels.starts.keys()].filter(
      (attribute) => !beliefs.some((belief) => belief.attribute === attribute),
    );
    const lines = describe(survey).map((pieces, line) => ({
      pieces,
      line,
      marks: marked[page].filter((mark) => mark.line === line),
    }));
    // Lines that could mislead come first: those with a label or a typed value, and those near the heading.
    const risk = ({ line, pieces }: (typeof lines)[number]): number =>
      (nearness(survey, line) +
        Number(survey.labels[line].length > 0) +
        Number(survey.candidates[line].length > 0) / 2 +
        random()) /
      (pieces.length > 20 ? 2 : 1);
    let room = MAX_PLAIN_PIECES / lessons.length;
    return shuffled(lines, random)
      .map((line) => ({ ...line, risk: risk(line) }))
      .sort((a, b) => b.risk - a.risk)
      .flatMap(({ pieces, line, marks }) => {
        const sameness = `${survey.site} ${pieces[0].particular[4]} ${survey.lines[line].plain} ${open.length}`;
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

function partialSlots(lessons: readonly Lesson[], marked: readonly Mark[][]): string[] {
  const balance = new Map<string, number>();
  for (const [page, { survey }] of lessons.entries()) {
    for (const mark of marked[page].filter(({ sure, attribute }) => sure && attribute.kind === 'text')) {
      const [field, slot] = [fieldOf(survey, mark.attribute, mark), slotOf(survey, mark.attribute, mark)];
      balance.set(slot, (balance.get(slot) ?? 0) + (field.start < mark.start || field.end > mark.end + 1 ? 3 : -1));
    }
  }
  return [...balance.keys()].filter((slot) => balance.get(slot)! > 0);
}

/** An earlier tagger's weights are the place to start from, if it had the same labels. */
function startOf({ count }: Labels, attributes: readonly string[], features: readonly string[], earlier?: Tagger): [Crf, steps: number] {
  const crf = { labels: count, weights: new Float64Array((count + features.length) * count) };
  if (earlier?.attributes.join() !== attributes.join()) return [crf, STEPS.afresh];
  const rows = new Map(earlier.features.map((name, id) => [name, (count + id) * count]));
  crf.weights.set(earlier.weights.slice(0, count * count));
  for (const [id, name] of features.entries()) {
    if (rows.has(name)) crf.weights.set(earlier.weights.slice(rows.get(name), rows.get(name)! + count), (count + id) * count);
  }
  return [crf, STEPS.again];
}

export function teach(lessons: readonly Lesson[], earlier?: Tagger): Tagger {
  const all = lessons.map(({ survey, beliefs }) => beliefs.flatMap((belief) => marksOf(survey, belief)));
  const attributes = [...new Set(all.flat().flatMap(({ attribute, sure }) => (sure ? attribute.name : [])))].sort();
  if (attributes.length === 0) return UNTAUGHT;
  const labels = new Labels(lessons[0].survey.type, attributes);
  const named = examplesOf(
    lessons,
    all.map((marks) => marks.filter(({ attribute }) => labels.starts.has(attribute))),
    labels,
  );

  const counts = new Map<string, number>();
  for (const { features, truth } of named) {
    for (const [at, names] of features.entries()) {
      for (const name of names)
        counts.set(name, (counts.get(name) ?? 0) + (truth[at].includes(OUTSIDE) ? 1 : LEAST_COUNT));
    }
  }
  const features = [...counts.keys()].filter((name) => counts.get(name)! >= LEAST_COUNT);
  const ids = new Map(features.map((name, id) => [name, id]));
  const examples = named.map((example) => ({
    ...example,
    features: example.features.map((names) => idsOf(names, ids)),
  }));
  const [start, steps] = startOf(labels, attributes, features, earlier);
  const { weights } = fitCrf(start, examples, PENALTY, steps);
  const partial = partialSlots(lessons, all);
 const reclaimed = attributes.filter((name) =>
lessons.some(({ survey, beliefs }, page) =>
beliefs.some(({ attribute, method }) => attribute.name === name && method === 'known') &&
all[page].some(({ sure, attribute, line, start }) => sure && attribute.name === name && isDisowned(survey.lines[line], start, attribute))));
return { attributes, partial, reclaimed, features, weights: Array.from(weights, (weight) => Number(weight.toFixed(3))) };
}
