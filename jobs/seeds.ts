import { existsSync, statSync } from 'node:fs';
import { UsageError } from '../schemas/errors.js';
import { isCrawlable, normalizeUrl } from '../web/url.js';
import { linesOf, parseTable, readText } from './table.js';

/** An address typed without its scheme: `example.org/birds`. */
const BARE_ADDRESS = /^(localhost|[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+)(:\d+)?([/?#]\S*)?$/iu;
const FILE_NAME = /^[^/]*\.(txt|csv|tsv|jsonl?|list|urls|html?)$/i;
const LOCAL = /^(localhost|[\d.]+)([:/]|$)/i;

const looksLikeAddress = (text: string): boolean =>
  text.includes('://') || (BARE_ADDRESS.test(text) && !FILE_NAME.test(text));

/** An address as a person typed it, normalised. `place` says where, for the error. */
export function parseAddress(typed: string, place: string): string {
  const full = BARE_ADDRESS.test(typed) ? `${LOCAL.test(typed) ? 'http' : 'https'}://${typed}` : typed;
  const url = normalizeUrl(full);
  if (/^\w+:\/\/[^/?#]*@/.test(full))
    throw new UsageError(`${place}: an address may not hold a user name or password.`);
  if (!url || !isCrawlable(url))
    throw new UsageError(`${place}: "${typed.slice(0, 200)}" is not an http or https address.`);
  return url;
}

/** A line's address, which may be quoted, or have other cells or a comment beside it. */
function addressIn(line: string): string | undefined {
  const cells = line.replace(/\s#.*/, '').split(/\t|[,;|]\s|[,;|]+$|[,;|](?=["']?https?:)|(?<=")[,;]/);
  return cells.map((cell) => cell.replace(/^[\s"'<]+|[\s">]+$/g, '')).find(looksLikeAddress);
}

async function readSeedFile(path: string): Promise<string[]> {
  const text = await readText(path);
  const rows = parseTable(path, text, ['url']);
  if (rows) return rows.flatMap(({ cells, place }) => (cells.url ? parseAddress(cells.url, place) : []));
  const seeds: string[] = [];
  for (const [index, line] of linesOf(text).entries()) {
    if (/^[\s,;"]*(#|$)/.test(line)) continue;
    const address = addressIn(line);
    // A title may stand above the first address.
    if (address ?? seeds.length > 0) seeds.push(parseAddress(address ?? line.trim(), `${path}, line ${index + 1}`));
  }
  return seeds;
}

/** Each SEED is an address, or a file of them: one a line, or a table with a `url` column. */
export async function readSeeds(seeds: readonly string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const seed of seeds) {
    if (existsSync(seed) && !statSync(seed).isDirectory()) {
      lists.push(await readSeedFile(seed));
      if (lists.at(-1)!.length === 0) throw new UsageError(`${seed} holds no addresses. Put one on each line.`);
    } else if (looksLikeAddress(seed)) lists.push([parseAddress(seed, 'Seed')]);
    else throw new UsageError(`The seed "${seed}" is neither a file nor an address such as https://example.org/.`);
  }
  return lists.flat();
}
