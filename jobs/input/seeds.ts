import { existsSync, statSync } from 'node:fs';
import { UsageError } from '../../schemas/errors.js';
import { emitWarning, type Warn } from '../../store/capture-reader.js';
import { addressesIn, isMistypedAddress, looksLikeFileName, parseAddress } from './addresses.js';
import { addressesInJson, addressesInMarkup, addressesInShortcut } from './bookmarks.js';
import { columnsNamed, type Columns } from './columns.js';
import { isJson, jsonRows } from './json-rows.js';
import { readTableFile, rowsIn, type TableFile } from './table.js';
import { linesOf } from './text.js';

/** Most lines are an address and nothing else. */
const PLAIN_ADDRESS = /^https?:\/\/[\w./~%?&=+:#-]*[\w/=]$/;
const COMMENT = /^[\s,;"]*(#|\/\/\s|$)/;
const NO_ADDRESS = /^(#.*|[-–—/?]*|n\/?a|none|null|无)$/i;
const SETTINGS_KEY = /^[\s{]*"?(\$schema|about|model|maxPages)"?\s*:/m;

function seedsInLine(line: string, place: string, delimiter?: string): string[] {
  if (PLAIN_ADDRESS.test(line)) return [parseAddress(line, place)];
  const addresses = addressesIn(line, delimiter);
  if (addresses.length === 0 && isMistypedAddress(line))
    throw new UsageError(`${place}: "${line.trim().slice(0, 200)}" is not an http or https address.`);
  return addresses.map((address) => parseAddress(address, place));
}

/** Those in a cell or an argument. One that stands alone there is taken whole, whatever signs it holds. */
function seedsTyped(typed: string, place: string): string[] {
  const seeds = linesOf(typed).flatMap((line) => seedsInLine(line, place));
  return seeds.length === 1 && /^https?:\S+$/i.test(typed) ? [parseAddress(typed, place)] : seeds;
}

/** A title may stand above the first address. A later line without one may be a heading, or a slip, so `warn` is told. */
function seedsInList({ path, text }: TableFile, warn: Warn): string[] {
  const lines = linesOf(text);
  const listed = /\.csv$/i.test(path) ? lines.filter((line) => line.includes('.')) : [];
  const delimiter = [';', ','].find((mark) => listed.length > 0 && listed.every((line) => line.includes(mark)));
  const lists = lines.map((line, at) =>
    COMMENT.test(line) ? undefined : seedsInLine(line, `${path}, line ${at + 1}`, delimiter),
  );
  const first = lists.findIndex((seeds) => seeds?.length);
  const idle = lists.flatMap((seeds, at) => (first >= 0 && at > first && seeds?.length === 0 ? at : []));
  if (idle.length > 0) {
    const others = idle.length > 1 ? `, with ${idle.length - 1} more like it` : '';
    warn(
      `${path}, line ${idle[0] + 1}: "${lines[idle[0]].trim().slice(0, 80)}" holds no address, and is passed over${others}.`,
    );
  }
  return lists.flatMap((seeds) => seeds ?? []);
}

/** By itself, "Links" may be the heading of one group in a list. */
const BESIDE_OTHERS: Columns = (headings) => (headings.filter(Boolean).length > 1 ? columnsNamed('url')(headings) : []);

/** Nothing, if the file has no column of addresses. */
async function seedsInColumn(file: TableFile): Promise<string[] | undefined> {
  const rows = (await rowsIn(file, BESIDE_OTHERS))?.filter(({ cells: { url = '' } }) => !NO_ADDRESS.test(url)) ?? [];
  const lists = rows.map(({ cells, place }) => seedsTyped(cells.url!, place));
  if (!lists.some((seeds) => seeds.length > 0)) return undefined;
  return rows.flatMap(({ cells, place }, at) => (lists[at].length > 0 ? lists[at] : parseAddress(cells.url!, place)));
}

async function seedsInFile(file: TableFile, warn: Warn): Promise<string[]> {
  const { path, text } = file;
  if (/\.(ya?ml|json)$/i.test(path) && /\bseeds"?\s*:/.test(text) && SETTINGS_KEY.test(text))
    throw new UsageError(`${path} holds settings, not seeds. Give it as --settings ${path}.`);
  if (isJson(text)) {
    return jsonRows(text, path).flatMap(({ place, value }) =>
      addressesInJson(value).flatMap((address) => (address.trim() ? parseAddress(address, place) : [])),
    );
  }
  const exported = /^\s*<[!?a-z][^\s>:]*[\s>]/i.test(text) ? await addressesInMarkup(text) : addressesInShortcut(text);
  if (exported?.length) return exported.map((address) => parseAddress(address, path));
  return (await seedsInColumn(file)) ?? seedsInList(file, warn);
}

const isFile = (seed: string): boolean => existsSync(seed) && !statSync(seed).isDirectory();

/** The addresses in a SEED, or nothing if it is a file. */
export function seedsIn(seed: string): string[] | undefined {
  if (isFile(seed)) return undefined;
  const isPath = looksLikeFileName(seed) || addressesIn(seed).length === 0;
  const seeds = isPath ? [] : seedsTyped(seed, 'Seed');
  if (seeds.length > 0) return seeds;
  throw new UsageError(`The seed "${seed}" is neither a file nor an address such as https://example.org/.`);
}

/** Each SEED is an address, or a file of them: a list, a table with a `url` column, or a browser's bookmarks. */
export async function readSeeds(seeds: readonly string[], warn: Warn = emitWarning): Promise<string[]> {
  const lists: string[][] = [];
  for (const seed of seeds) {
    lists.push(seedsIn(seed) ?? (await seedsInFile(await readTableFile(seed), warn)));
    if (lists.at(-1)!.length === 0) throw new UsageError(`${seed} holds no addresses. Put one on each line.`);
  }
  return [...new Set(lists.flat())];
}
