/** From lessons to a tagger. */
import { isDisowned } from '../../page/entities/naming.js';
import type { Survey } from '../../page/entities/survey.js';
import { groupBy } from '../../schemas/group-by.js';
import { fitCrf, type Crf } from '../crf.js';
import { examplesOf, type Lesson, type Mark, type NamedExample } from './lessons.js';
import { OUTSIDE, TagSet } from './tag-set.js';
import { fieldOf, idsOf, slotOf, UNTAUGHT, type Tagger } from './tagger.js';

const PENALTY = 0.5;
const STEPS = { afresh: 50, again: 25 };
/** A feature that is rarer, and never on a value, teaches little. */
const LEAST_COUNT = 5;
const PARTIAL_SHARE = 0.25;

type Placed = Mark & { readonly survey: Survey };

const namesOf = (marks: readonly Mark[]): string[] => [...new Set(marks.map(({ attribute }) => attribute.name))].sort();

function featuresOf(examples: readonly NamedExample[]): string[] {
  const counts = new Map<string, number>();
  for (const { features, truth } of examples) {
    for (const [at, names] of features.entries()) {
      const weight = truth[at].includes(OUTSIDE) ? 1 : LEAST_COUNT;
      for (const name of names) counts.set(name, (counts.get(name) ?? 0) + weight);
    }
  }
  return [...counts.keys()].filter((name) => counts.get(name)! >= LEAST_COUNT);
}

function partialSlots(marks: readonly Placed[]): string[] {
  const isPartial = (mark: Placed): boolean => {
    const field = fieldOf(mark.survey, mark.attribute, mark);
    return field.start < mark.start || field.end > mark.end + 1;
  };
  const slots = groupBy(marks, (mark) =>
    mark.attribute.kind === 'text' ? [slotOf(mark.survey, mark.attribute, mark)] : [],
  );
  return [...slots]
    .filter(([, all]) => all.filter(isPartial).length > PARTIAL_SHARE * all.length)
    .map(([slot]) => slot);
}

/** An earlier tagger's weights are the place to start from, if it had the same labels. */
function startOf(
  { count }: TagSet,
  attributes: readonly string[],
  features: readonly string[],
  earlier?: Tagger,
): [Crf, steps: number] {
  const crf = { labels: count, weights: new Float64Array((count + features.length) * count) };
  if (earlier?.attributes.join() !== attributes.join()) return [crf, STEPS.afresh];
  const rows = new Map(earlier.features.map((name, id) => [name, (count + id) * count]));
  crf.weights.set(earlier.weights.slice(0, count * count));
  for (const [id, name] of features.entries()) {
    if (rows.has(name))
      crf.weights.set(earlier.weights.slice(rows.get(name), rows.get(name)! + count), (count + id) * count);
  }
  return [crf, STEPS.again];
}

export function teach(lessons: readonly Lesson[], earlier?: Tagger): Tagger {
  const marks = lessons.flatMap(({ survey, marks }) => marks.flatMap((mark) => (mark.sure ? { ...mark, survey } : [])));
  if (marks.length === 0) return UNTAUGHT;
  const attributes = namesOf(marks);
  const labels = new TagSet(lessons[0].survey.type, attributes);
  const named = examplesOf(lessons, labels);
  const features = featuresOf(named);
  const ids = new Map(features.map((name, id) => [name, id]));
  const examples = named.map((one) => ({ ...one, features: one.features.map((names) => idsOf(names, ids)) }));
  const [start, steps] = startOf(labels, attributes, features, earlier);
  const known = marks.filter(({ method }) => method === 'known');
  return {
    attributes,
    partial: partialSlots(marks),
    reclaimed: namesOf(
      known.filter(({ survey, line, start, attribute }) => isDisowned(survey.lines[line], start, attribute)),
    ),
    features,
    weights: Array.from(fitCrf(start, examples, PENALTY, steps).weights, (weight) => Number(weight.toFixed(3))),
  };
}
