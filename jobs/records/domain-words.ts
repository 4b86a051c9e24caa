import { statSync } from 'node:fs';
import { UsageError } from '../../schemas/errors.js';
import { readTableFile } from '../input/table.js';

/** Chinese is typed with spaces between the words of a list, and English with spaces inside a phrase. */
const SEPARATOR = /[\r\n\t,;|，、；]|(?<=\p{Script=Han})\s+|\s+(?=\p{Script=Han})/u;
const FILE_NAME = /\.(txt|csv|tsv|list|xlsx)$/i;

async function wordsIn(given: string): Promise<string[]> {
  const isFile = FILE_NAME.test(given) || (/[/\\]/.test(given) && statSync(given, { throwIfNoEntry: false })?.isFile());
  const text = isFile ? (await readTableFile(given)).text.replace(/^\s*#.*/gm, '') : given;
  const words = text
    .split(SEPARATOR)
    .map((word) => word.replace(/^[\s"'“‘]+|[\s"'”’]+$/g, ''))
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  if (words.length === 0) throw new UsageError(`--words: "${given}" holds no words.`);
  return words;
}

/** Each is a list of words or phrases, or a file of them. */
export const readDomainWords = async (given: string | readonly string[]): Promise<string[]> => [
  ...new Set((await Promise.all([given].flat().map(wordsIn))).flat()),
];
