/** Files of text, as editors save them. */
import { readFile } from 'node:fs/promises';
import { decodeText } from '../../page/decode.js';
import { DowserError } from '../../schemas/errors.js';
import { statOfFile } from './paths.js';

/** By their first bytes, as their names are often wrong. */
const NOT_TEXT: readonly (readonly [start: string, fault: string])[] = [
  ['PK\x03\x04', 'is a ZIP archive, or a document of an office program. Unpack it, or save it as CSV or plain text'],
  ['\xd0\xcf\x11\xe0', 'is an old or encrypted document of Excel or Word. Save it as .xlsx, CSV or plain text'],
  ['{\\rtf', 'is rich text. Save it as plain text'],
  ['%PDF-', 'is a PDF. Give plain text'],
  ['\x1f\x8b\x08', 'is compressed. Unpack it with gunzip'],
  ['SQLite format', 'is a database. Export what is needed from it as text'],
  ['bplist', "is in Apple's binary format. Export what is needed from it as text"],
];
const SAMPLED = 400;

/** The start of a block of Markdown, as copied from a chat or a manual, perhaps with a few lines of prose above it. */
const FENCE = /^((?:[^\n"\t{]*\n){0,6}?)(```|~~~)[\w -]*\r?\n/;

export const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

/** What stands in a fence, on the lines that it had. */
function unfenced(text: string): string {
  const [opening, above, fence] = FENCE.exec(text) ?? [];
  if (!opening || above.includes('://')) return text;
  const end = text.lastIndexOf(`\n${fence}`);
  return opening.replace(/.+/g, '') + text.slice(opening.length, end < opening.length - 1 ? undefined : end + 1);
}

export function readBytes(path: string, place?: string): Promise<Buffer> {
  statOfFile(path, place);
  return readFile(path);
}

export function textOf(bytes: Buffer, path: string): string {
  const [, fault] = NOT_TEXT.find(([start]) => bytes.toString('latin1', 0, start.length) === start) ?? [];
  if (fault) throw new DowserError(`${path} ${fault}.`);
  const text = decodeText(bytes);
  const sample = text.slice(0, SAMPLED);
  if (sample.split('\0').length > 2 + sample.length / 10)
    throw new DowserError(`${path} is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.`);
  return unfenced(text);
}

export const readText = async (path: string): Promise<string> => textOf(await readBytes(path), path);
