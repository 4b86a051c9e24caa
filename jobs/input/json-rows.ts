/** Tables in JSON: an object a line, or a list of objects. */
import { DowserError, messageOf } from '../../schemas/errors.js';
import { isMapping, opensWith, parseJson } from './json.js';
import { linesOf } from './text.js';

export interface JsonRow {
  readonly place: string;
  readonly value: unknown;
}

/** An empty line, a comment, or a bracket around the records. */
const NO_RECORD = /^\s*(#|\/\/|[[\]]?\s*$)/;

/** A list of addresses counts too. */
export const isJson = (text: string): boolean => opensWith(text, /^(\[\s*)?\{\s*["}]|^\[\s*"[^"]*"\s*[,\]]/);

function wholeOf(text: string): unknown {
  try {
    return parseJson(text);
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
  const whole = /\.json$/i.test(path) || !opensWith(text, /^\{.*\},?[ \t]*(\r|\n|$)/) ? wholeOf(text) : undefined;
  if (whole !== undefined) return listIn(whole).map((value, at) => ({ place: `${path}, item ${at + 1}`, value }));
  return linesOf(text).flatMap((line, index) => {
    const place = `${path}, line ${index + 1}`;
    try {
      return NO_RECORD.test(line) ? [] : { place, value: parseJson(line.trim().replace(/,$/, '')) };
    } catch (error) {
      throw new DowserError(
        `${place} is not a JSON object: ${messageOf(error)}. Give one whole object a line, or one valid list of them.`,
      );
    }
  });
}
