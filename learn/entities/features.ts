/** What the CRF sees of each piece of a page. */
import { fold, holds } from '../../page/entities/fold.js';
import { around, pathOf, type Line, type Run } from '../../page/entities/lines.js';
import { piecesOf, type Piece } from '../../page/entities/pieces.js';
import { isNamed } from '../../page/entities/naming.js';
import type { Candidate, Survey } from '../../page/entities/survey.js';

interface Features {
  /** These mean the same on any site: emphasis, labels, likeness to the title. */
  readonly general: readonly string[];
  /** These hold a site's own paths and words. */
  readonly particular: readonly string[];
}

export interface DescribedPiece extends Piece, Features {
  /** The typed values that start with it. */
  readonly candidates: readonly Candidate[];
}

/** A number's sign and its size in doublings. */
const scaleOf = (count: number): number => Math.sign(count) * Math.ceil(Math.log2(Math.abs(count) + 1));
const skeletonOf = (text: string): string => (text.length > 30 ? '…' : text.replace(/\d+/g, '0'));
const named = (flags: Readonly<Record<string, boolean>>): string[] => Object.keys(flags).filter((flag) => flags[flag]);

function describeRun(survey: Survey, at: number, { start, end, place }: Run, before: string): Features {
  const { lines, heading, titles, type } = survey;
  const { tag, level, link, bold, struck, hidden, furniture } = place;
  const words = end - start > 300 ? '' : fold(lines[at].plain.slice(start, end));
  const path = pathOf(place);
  const isHeading = at === heading?.line && start < heading.end;
  const [inTitle, opensTitle] = [
    titles.some((title) => holds(title, words)),
    words !== '' && titles.some((title) => title.startsWith(words)),
  ];
  return {
    general: [
      ...named({ link, bold, struck, hidden, furniture, isHeading, inTitle, opensTitle }),
      `level ${level}`,
      `length ${scaleOf(end - start)}`,
      `distance ${heading ? scaleOf(at - heading.line) : 'unknown'}`,
      ...type.attributes.filter((attribute) => isNamed(place, attribute)).map(({ name }) => `class of ${name}`),
    ],
    particular: [
      `tag ${tag}`,
      `path ${path}`,
      `follows ${before}`,
      `path ${path} follows ${before}`,
      ...new Set(
        around(place, 3).flatMap(({ names }) =>
          names
            .split(' ')
            .slice(1, -1)
            .slice(0, 5)
            .map((name) => `class ${name}`),
        ),
      ),
    ],
  };
}

function describeValues({ address }: Survey, candidates: readonly Candidate[], seen: Map<string, number>): string[] {
  return candidates.flatMap(({ attribute: { name, kind }, normal, bare }) => {
    const form = `${name} ${bare ? 'bare' : 'marked'}`;
    seen.set(form, (seen.get(form) ?? 0) + 1);
    const inAddress = kind === 'identifier' && address.toUpperCase().includes(normal);
    return [
      form,
      `${form} size ${Math.min(normal.length, 14)}`,
      `${form} number ${scaleOf(seen.get(form)!)}`,
      ...named({ inAddress }),
    ];
  });
}

const wordOf = ({ plain }: Line, piece: Piece | undefined): string =>
  piece ? skeletonOf(plain.slice(piece.start, piece.end)) : '';

/** Each line's pieces. */
export function describe(survey: Survey): DescribedPiece[][] {
  const seen = new Map<string, number>();
  let before = '';
  return survey.lines.map((line, at) => {
    if (at === survey.heading?.line) seen.clear();
    const pieces = piecesOf(survey, at);
    let [next, run, ofRun] = [0, line.runs[0], undefined as Features | undefined];
    return pieces.map((piece, index) => {
      const { start, end, shape } = piece;
      if (start === line.runs[next]?.start) {
        run = line.runs[next++];
        ofRun = describeRun(survey, at, run, before);
        before = skeletonOf(line.plain.slice(run.start, run.end));
      }
      const candidates = survey.candidates[at].filter((candidate) => candidate.start === start);
      const label = survey.labels[at].findLast((one) => one.start <= start);
      const labelled =
        label &&
        (start < label.end
          ? 'in label'
          : `${label.form} ${label.attribute.name} ${pieces[index - 2]?.start >= label.end ? 'far' : 'near'}`);
      const edges = `${start === run.start} ${(candidates[0]?.end ?? end) >= run.end}`;
      const [word, previous, following] = [0, -1, 1].map((step) => wordOf(line, pieces[index + step]));
      const general = [
        'any',
        `shape ${shape === 'mark' ? word : shape}`,
        `edges ${edges}`,
        `shapes ${pieces[index - 1]?.shape} ${shape} ${pieces[index + 1]?.shape}`,
        labelled ?? 'no label',
        ...describeValues(survey, candidates, seen),
        ...ofRun!.general,
      ];
      const particular = [
        `word ${word}`,
        `after ${previous}`,
        `before ${following}`,
        `after ${wordOf(line, pieces[index - 2])} ${previous}`,
        `${ofRun!.particular[1]} ${edges}`,
        ...ofRun!.particular,
      ];
      return { start, end, shape, candidates, general, particular };
    });
  });
}
