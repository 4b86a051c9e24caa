/** All that speaks for values on a page before any training, and how far each source has earned trust. */
import { holds } from '../../page/entities/fold.js';
import { findKnown, knownValues } from '../../page/entities/known.js';
import { readMetadata, type Declared } from '../../page/entities/metadata.js';
import { rowsOf, type Row } from '../../page/entities/rows.js';
import { applyRules } from '../../page/entities/rules.js';
import type { Finding } from '../../page/entities/findings.js';
import type { Survey } from '../../page/entities/survey.js';
import { unseenHints } from '../../page/entities/unseen.js';
import { agree } from '../../page/entities/values.js';
import type { AttributeType, KnownEntity } from '../../schemas/entity-types.js';
import { decide } from './decide.js';

export interface Evidence {
  readonly survey: Survey;
  readonly declared: Declared;
  readonly rows: readonly Row[];
  readonly known: readonly Finding[];
  /** The text attributes that the page's known entity has, and that the page gives in no spelling. */
  readonly absent: readonly AttributeType[];
  /** From rules and metadata. */
  readonly findings: readonly Finding[];
}

/** By site, attribute and source: on how many pages of known entities it was right, and on how many it gave a value. */
export type Trust = Readonly<Record<string, readonly [right: number, tried: number] | undefined>>;

/** What a row says is about the row, and not about the page. */
function outsideRows(rows: readonly Row[], findings: readonly Finding[]): Finding[] {
  const lines = new Set(rows.flatMap((row) => row.lines));
  return findings.filter(({ span }) => !span || !lines.has(span.line));
}

/** One word in common may be another spelling, as "Heron" is of "Heron Press Ltd". */
function isAbsent(attribute: AttributeType, entity: KnownEntity, findings: readonly Finding[]): boolean {
  const words = knownValues(entity, attribute).flatMap((normal) => normal.match(/[\u3400-\u9fff]{2}|[^ ]+/g) ?? []);
  return (
    words.length > 0 &&
    !findings.some((one) => one.attribute === attribute && words.some((word) => holds(one.normal, word)))
  );
}

export function evidenceOf(survey: Survey): Evidence {
  const declared = readMetadata(survey);
  const ruled = applyRules(survey);
  const rows = rowsOf(survey, ruled);
  const findings = [...declared.own, ...outsideRows(rows, ruled), ...unseenHints(survey)];
  const { entity = {}, findings: known = [] } = findKnown(survey, findings) ?? {};
  const absent = survey.type.attributes.filter(
    (attribute) => attribute.kind === 'text' && isAbsent(attribute, entity, [...known, ...findings]),
  );
  return { survey, declared, rows, findings, known, absent };
}

/** A file's folder may change, so files with no address count as one site. */
const keyOf = ({ address, site }: Survey, { attribute, source }: Finding): string =>
  `${address && site} ${attribute.name} ${source}`;

export function trustFrom(pages: readonly Evidence[]): Trust {
  const trust = new Map<string, readonly [number, number]>();
  for (const { survey, known, absent, findings } of pages) {
    const testable = findings.filter(
      ({ attribute }) => absent.includes(attribute) || known.some((truth) => truth.attribute === attribute),
    );
    for (const key of new Set(testable.map((finding) => keyOf(survey, finding)))) {
      const said = decide(
        survey.type.attributes,
        testable.filter((finding) => keyOf(survey, finding) === key),
        0,
      );
      const isRight = said.every(({ attribute, normal }) =>
        known.some((truth) => truth.attribute === attribute && agree(attribute, truth.normal, normal)),
      );
      const [right, tried] = trust.get(key) ?? [0, 0];
      trust.set(key, [right + Number(isRight), tried + 1]);
    }
  }
  return Object.fromEntries(trust);
}

/** Everything that speaks of the page's own entity. A source's own estimate counts for one trial. */
export function weigh(
  { survey, rows, known, findings }: Evidence,
  trust: Trust,
  tagged: readonly Finding[],
): Finding[] {
  const trusted = findings.map((finding) => {
    const [right, tried] = trust[keyOf(survey, finding)] ?? [0, 0];
    // A source in the text may give many values, of which only the first was tried. It is for the CRF to raise those.
    const earned = finding.span ? right * finding.confidence : right;
    return { ...finding, confidence: (earned + finding.confidence) / (tried + 1) };
  });
  // If the CRF picks out one row, such as the first of several editions, that is the page's own.
  const sure = new Set(tagged.flatMap(({ span, confidence }) => (confidence > 0.5 ? span!.line : [])));
  const picked = rows.filter(({ lines }) => lines.some((line) => sure.has(line)));
  return [
    ...known,
    ...trusted,
    ...outsideRows(picked.length === 1 ? rows.filter((row) => row !== picked[0]) : rows, tagged),
  ];
}
