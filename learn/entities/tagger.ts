/** The CRF over a page's lines. A text value is a start and its continuations; a typed one is labelled at its start. */
import { pathOf, runAt, type Span } from '../../page/entities/lines.js';
import { phraseAround } from '../../page/entities/phrases.js';
import { isDisowned } from '../../page/entities/naming.js';
import { findingsInSpan, findingOf, type Finding } from '../../page/entities/findings.js';
import type { Survey } from '../../page/entities/survey.js';
import type { AttributeType, EntityType } from '../../schemas/entity-types.js';
import { Lattice } from '../crf.js';
import { describe, type DescribedPiece } from './features.js';
import { TagSet } from './tag-set.js';

export interface Tagger {
  /** The attributes that it had examples of. */
  readonly attributes: readonly string[];
  /** The slots in which a value was seen to be only a part of a field. */
  readonly partial: readonly string[];
  /** The attributes whose known values stand where an `unless` word would rule them out. */
  readonly reclaimed: readonly string[];
  readonly features: readonly string[];
  readonly weights: readonly number[];
}

export const UNTAUGHT: Tagger = { attributes: [], partial: [], reclaimed: [], features: [], weights: [] };

const LEAST_PROBABILITY = 0.03;
const MAX_PIECES = 60;

export const idsOf = (names: readonly string[], ids: ReadonlyMap<string, number>): number[] =>
  names.map((name) => ids.get(name) ?? -1).filter((id) => id >= 0);

/** An attribute, and a place in a site's template. */
export const slotOf = ({ lines }: Survey, { name }: AttributeType, { line, start }: Span): string =>
  `${name} ${pathOf(runAt(lines[line], start).place)}`;

/** The whole field in which a span starts. */
export function fieldOf(survey: Survey, attribute: AttributeType, span: Span): Span {
  const from = survey.labels[span.line].findLast(({ end, form }) => end <= span.start && form !== 'prose')?.end ?? 0;
  const [start, end] = phraseAround(survey.lines[span.line], attribute, span.start, from) ?? [span.start, span.end];
  // Small words before a name only lead up to it.
  const isLedUpTo = /^[a-z ]+ $/.test(survey.lines[span.line].text.slice(start, span.start));
  return { line: span.line, start: isLedUpTo ? span.start : start, end: Math.max(end, attribute.many ? 0 : span.end) };
}

/** The probability of each run of pieces from `first` being one whole value. */
function* runsFrom(lattice: Lattice, first: number, start: number): Generator<[last: number, probability: number]> {
  const path = [start];
  let reaching = lattice.probability(first, path);
  while (reaching >= LEAST_PROBABILITY && path.length <= MAX_PIECES) {
    const further = lattice.probability(first, [...path, start + 1]);
    yield [first + path.length - 1, reaching - further];
    path.push(start + 1);
    reaching = further;
  }
}

interface Opened {
  readonly labels: TagSet;
  readonly lattice: Lattice;
  readonly partial: ReadonlySet<string>;
}

/** The lattice has just solved the line. */
function findingsInLine(
  survey: Survey,
  line: number,
  pieces: readonly DescribedPiece[],
  { labels, lattice, partial }: Opened,
): Finding[] {
  return pieces.flatMap(({ start, candidates }, first) =>
    [...labels.starts].flatMap(([attribute, label]) => {
      const confidence = lattice.probability(first, [label]);
      if (confidence < LEAST_PROBABILITY) return [];
      const candidate = candidates.find((one) => one.attribute === attribute);
      if (candidate) return findingOf(survey, line, candidate, { source: 'crf', confidence });
      return [...runsFrom(lattice, first, label)].flatMap(([last, confidence]) => {
        // Ten examples teach where a value is, but not every mark that may stand within one.
        const span = { line, start, end: pieces[last].end };
        const whole = partial.has(slotOf(survey, attribute, span)) ? span : fieldOf(survey, attribute, span);
        return findingsInSpan(survey, attribute, whole, { source: 'crf', confidence });
      });
    }),
  );
}

/** A function that gives every value that the CRF thinks possible, with its marginal probability. */
export function openTagger(tagger: Tagger, type: EntityType): (survey: Survey) => Finding[] {
  if (tagger.attributes.length === 0) return () => [];
  const labels = new TagSet(type, tagger.attributes);
  const lattice = new Lattice({ labels: labels.count, weights: Float64Array.from(tagger.weights) });
  const opened = { labels, lattice, partial: new Set(tagger.partial) };
  const ids = new Map(tagger.features.map((name, id) => [name, id]));
  const isOwned = ({ lines }: Survey, { attribute, span }: Finding): boolean =>
    attribute.heading ||
    tagger.reclaimed.includes(attribute.name) ||
    !isDisowned(lines[span!.line], span!.start, attribute);

  return (survey) =>
    describe(survey)
      .flatMap((pieces, line) => {
        const features = pieces.map(({ general, particular }) => idsOf(general.concat(particular), ids));
        lattice.solve({ features, possible: labels.possible(pieces) });
        return findingsInLine(survey, line, pieces, opened);
      })
      .filter((finding) => finding.confidence >= LEAST_PROBABILITY && isOwned(survey, finding))
      .map((finding) => ({ ...finding, method: 'crf' }));
}
