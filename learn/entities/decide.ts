/** From all the reasons to believe in values, the values. */
import type { Finding } from '../../page/entities/findings.js';
import { agree } from '../../page/entities/values.js';
import type { AttributeType } from '../../schemas/entity-types.js';
import { groupBy } from '../../schemas/group-by.js';

/** A value as its surest finding has it, with the confidence of them all. */
export interface Belief extends Finding {
  readonly findings: readonly Finding[];
}

const LEAST_CONFIDENCE = 0.35;
const MOST_CONFIDENCE = 0.99;
/** The values of a list stand close together. */
const LIST_LINES = 6;
const MAX_LIST_VALUES = 1000;

const surestFirst = (a: Finding, b: Finding): number => b.confidence - a.confidence;

/** Each kind of evidence counts once, and the value is wrong only if they all are. */
function doubtOf(findings: readonly Finding[]): number {
  const byKind = new Map(findings.toReversed().map(({ source, confidence }) => [source.split(' ')[0], confidence]));
  return [...byKind.values()].reduce((doubt, confidence) => doubt * (1 - confidence), 1);
}

/** The likeliest first. */
function beliefsOf(attribute: AttributeType, all: readonly Finding[]): Belief[] {
  const byValue = groupBy(all.filter((one) => one.attribute === attribute).sort(surestFirst), ({ normal }) => [normal]);
  return [...byValue.values()]
    .map((findings) => ({
      ...findings[0],
      unit: findings.find(({ unit }) => unit)?.unit ?? '',
      findings,
      confidence: 1 - doubtOf(findings),
    }))
    .sort((a, b) => Number(b.method === 'known') - Number(a.method === 'known') || surestFirst(a, b));
}

const overlaps = ({ span: a }: Finding, { span: b }: Finding): boolean =>
  !!a && a.line === b?.line && a.start < b.end && b.start < a.end;

function choose(attribute: AttributeType, all: readonly Finding[], least: number): Belief[] {
  const beliefs = beliefsOf(attribute, all).filter(({ confidence }) => confidence >= least);
  const [best] = beliefs;
  if (!best) return [];
  if (!attribute.many) {
    const fuller = beliefs.find(
      ({ normal, confidence }) =>
        normal.length > best.normal.length && confidence > 0.8 && agree(attribute, normal, best.normal),
    );
    return [fuller ?? best];
  }
  const isBeside = ({ source, span, confidence }: Finding): boolean =>
    source === best.source && confidence >= least && Math.abs((span?.line ?? 0) - (best.span?.line ?? 0)) <= LIST_LINES;
  return beliefs
    .filter(
      (belief) =>
        belief === best || belief.findings.some(isBeside) || (best.method === 'known' && belief.confidence > 0.95),
    )
    .slice(0, MAX_LIST_VALUES)
    .filter(
      (belief, at, chosen) =>
        !chosen.slice(0, at).some((surer) => surer.findings.some((finding) => overlaps(finding, belief))),
    );
}

export function decide(
  attributes: readonly AttributeType[],
  findings: readonly Finding[],
  least = LEAST_CONFIDENCE,
): Belief[] {
  const chosen = attributes.flatMap((attribute) => choose(attribute, findings, least));
  // What is surely one attribute's value is not another's too, unless it is a part of a name.
  const isTaken = (belief: Belief): boolean =>
    chosen.some(
      ({ attribute, confidence, findings }) =>
        attribute !== belief.attribute &&
        !attribute.heading &&
        confidence > belief.confidence + 0.2 &&
        findings.some((finding) => finding.confidence > belief.confidence && overlaps(finding, belief)),
    );
  return chosen
    .filter((belief) => belief.attribute.heading || !isTaken(belief))
    .map((belief) => ({ ...belief, confidence: Math.min(MOST_CONFIDENCE, Number(belief.confidence.toFixed(3))) }));
}
