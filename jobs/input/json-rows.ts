/** Tables in JSON: an object a line, or a list of objects. */
import { DowserError, messageOf } from '../../schemas/errors.js';
import { isMapping } from './document.js';
import { linesOf } from './text.js';

export interface JsonRow {
  readonly place: string;
  readonly value: unknown;
}

/** An empty line, a comment, or a bracket around the records. */
const NO_RECORD = /^\s*(#|\/\/|[[\]]?\s*$)/;

export const isJson = (text: string): boolean =>
  /^\s*(\[\s*)?(\{\s*["}]|"https?:.*",?\s*["\]])/.test(
    linesOf(text.slice(0, 2 ** 16))
      .filter((line) => !/^\s*(#|\/\/)/.test(line))
      .join('\n'),
  ) && /^\s*[[{#/]/.test(text);

function wholeOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** An object may hold the list, as in `{ "data": [...] }`. */
function listIn(whole: unknown): unknown[] {
  if (!isMapping(whole)) return [whole].flat();
  const lists = Object.values(whole).filter((value) => Array.isArray(value) && value.some(isMapping));
  return lists.length === 1 ? (lists[0] as unknown[]) : [whole];
}

export function jsonRows(text: string, path: string): JsonRow[] {
  const isOneLine = /^\s*\{.*\}\s*$/.test(text) && !/\.json$/i.test(path);
  const whole = isOneLine ? undefined : wholeOf(text);
  if (whole !== undefined) return listIn(whole).map((value, at) => ({ place: `${path}, item ${at + 1}`, value }));
  return linesOf(text).flatMap((line, index) => {
    const place = `${path}, line ${index + 1}`;
    try {
      return NO_RECORD.test(line) ? [] : { place, value: JSON.parse(line.trim().replace(/,$/, '')) as unknown };
    } catch (error) {
      throw new DowserError(
        `${place} is not a JSON object: ${messageOf(error)}. Give one whole object a line, or one valid list of them.`,
      );
    }
  });
}
