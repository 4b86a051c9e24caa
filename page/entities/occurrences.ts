/** Where a value stands on a page, however it is spelled. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { onceEach } from '../../schemas/remembered.js';
import { fold, holds } from './fold.js';
import type { Line, Span } from './lines.js';
import { nearness, type Survey } from './survey.js';
import { agree } from './values.js';

export interface Occurrence extends Span {
  /** It has an element or a field to itself, and is no part of a sentence or of a longer name. */
  readonly alone: boolean;
}

const WORD = /[\u3400-\u9fff]|(?:(?![\u3400-\u9fff])[\p{L}\p{N}\p{M}])+/gu;
const CLOSING = /^[)\]?!.+》"”']{0,3}/;
const foldedOf = onceEach((line: Line) => fold(line.text));

function rangesOf(line: Line, normal: string): [number, number][] {
  if (!holds(foldedOf(line), normal)) return [];
  const wanted = normal.match(WORD) ?? [];
  const text = line.text.replace(/\bhttps?:\S+/g, (address) => ' '.repeat(address.length));
  const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    word: fold(word),
    start: index,
    end: index + word.length,
  }));
  return words.flatMap(({ start }, at) =>
    wanted.every((word, step) => words[at + step]?.word === word)
      ? [[start, words[at + wanted.length - 1].end] as [number, number]]
      : [],
  );
}

/** The nearest to the heading first. */
export function occurrencesOf(survey: Survey, attribute: AttributeType, normal: string): Occurrence[] {
  const occurrences = survey.lines.flatMap((content, line) => {
    const { runs, plain } = content;
    const ranges =
      attribute.kind === 'text'
        ? rangesOf(content, normal)
        : survey.candidates[line]
            .filter((one) => one.attribute === attribute && agree(attribute, one.normal, normal))
            .map(({ start, end }) => [start, end]);
    return ranges.map(([start, end]) => {
      const opens = runs.findLast((run) => run.start <= start)!.start;
      const closes = runs.find((run) => run.end >= end)!.end;
      const [before, after] = [plain.slice(opens, start), plain.slice(end, closes)];
      const isLabelled = survey.labels[line].some(
        (label) => label.attribute === attribute && label.form !== 'prose' && label.end <= start,
      );
      const isWhole = fold(before) === '' && fold(after) === '';
      const isField = /(^|[:|/•·(] ?)$/.test(before) && /^ ?($|[|/•·)])/.test(after) && plain.length < 150;
      // Marks that open and close a name of its own are part of it: "Who Goes There?"
      const isMarked = isWhole && attribute.kind === 'text';
      return {
        line,
        start: isMarked ? start - /[(["“'#¿《]?$/.exec(before)![0].length : start,
        end: isMarked ? end + CLOSING.exec(after)![0].length : end,
        alone: isWhole || isField || (isLabelled && plain.length < 300),
      };
    });
  });
  return occurrences.sort((a, b) => nearness(survey, b.line) - nearness(survey, a.line));
}
