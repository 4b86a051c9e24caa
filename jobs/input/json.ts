/** JSON as people edit it, and as Python writes it. */

export const JSON_STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const COMMENT = new RegExp(String.raw`${JSON_STRING}|(?<!\S)(\/\/.*|\/\*[^]*?(?:\*\/|$))`, 'g');
const SLIP = new RegExp(String.raw`${JSON_STRING}|(,)(?=\s*[\]}])|(NaN|-?Infinity)`, 'g');

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Each line stays where it was. */
export const withoutComments = (json: string): string =>
  json.replace(COMMENT, (all, comment?: string) => comment?.replace(/.+/g, '') ?? all);

/** Whether text matches a pattern, once the comments at its top are passed over. */
export const opensWith = (text: string, start: RegExp): boolean =>
  start.test(
    withoutComments(text.slice(0, 2 ** 16))
      .replace(/^[ \t]*#.*/gm, '')
      .trimStart(),
  );

/** It takes comments, a comma after the last item, and NaN for null. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const mended = withoutComments(text).replace(SLIP, (all, comma, notNumber) =>
      comma ? '' : notNumber ? 'null' : all,
    );
    return JSON.parse(mended);
  }
}
