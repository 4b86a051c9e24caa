/** A crawl's settings in a file of YAML or JSON. */
import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DowserError, UsageError } from '../../schemas/errors.js';
import { bareName, didYouMean } from '../../schemas/suggest.js';
import type { CrawlOptions } from '../crawl.js';
import { checkFetching } from './fetch-options.js';
import { looksLikeFileName } from '../input/addresses.js';
import { parseDocument } from '../input/document.js';
import { isMapping } from '../input/json.js';
import { locate, statOf, typedPath } from '../input/paths.js';
import { linesOf, readText } from '../input/text.js';
import { seedsIn } from '../input/seeds.js';
import { namesOf, SETTINGS, type SettingName } from './index.js';
import { expectation, SWITCH, type Kind } from './kinds.js';
import { SETTINGS_VERSION } from './schema.js';
import type { Setting } from './setting.js';

interface Entry {
  readonly name: SettingName;
  readonly value: unknown;
  /** The file and line. */
  readonly place: string;
}

const NAMES = namesOf(SETTINGS);
/** What comes of a backslash in double quotes, as in "C:\new". */
const ESCAPED = /(?![\n\t])\p{Cc}/u;

/** Whatever is wrong in a settings file is a misuse, as it is in a flag. */
async function naming<T>(place: string, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof DowserError ? new UsageError(place + error.message) : error;
  }
}

async function entriesOf(path: string): Promise<Entry[]> {
  const { value: all, placeOf } = await parseDocument(await readText(path), path);
  if (!isMapping(all))
    throw new UsageError(`${path} holds no settings. Write each on a line of its own, as in "maxPages: 500".`);
  const entries: Entry[] = [];
  for (const [key, value] of Object.entries(all)) {
    const [name, place] = [NAMES.find((one) => bareName(one) === bareName(key)), placeOf([key])];
    if (bareName(key) === 'version' && Number(value) !== SETTINGS_VERSION)
      throw new UsageError(`${place}: this Dowser reads settings of version ${SETTINGS_VERSION}.`);
    if (key === '$schema' || bareName(key) === 'version') continue;
    if (!name) {
      // A line that lacks its colon is all key, and may hold a secret.
      const [word] = /^[^\s=:]{0,40}/.exec(key)!;
      const advice = didYouMean(word, NAMES) || ' The keys are the flags that "dowser crawl --help" lists.';
      throw new UsageError(`${place}: there is no setting "${word}".${advice}`);
    }
    if (entries.some((earlier) => earlier.name === name)) throw new UsageError(`${place}: ${name} is given twice.`);
    if (value !== null && value !== '') entries.push({ name, value, place });
  }
  return entries;
}

function pathIn(folder: string, typed: string, use: Kind['path']): string {
  if (use === 'written') return typedPath(typed, folder);
  const path = locate(typed, folder);
  if (use === 'perhaps' && !looksLikeFileName(typed) && !statSync(path, { throwIfNoEntry: false })?.isFile())
    return typed;
  statOf(path);
  return path;
}

function itemOf(item: unknown, kind: Kind, folder: string): unknown {
  if (typeof item !== 'string')
    throw new UsageError(`it must be ${expectation(kind, '')} Put quotes around a value that holds ": ", [ or {.`);
  if ((kind.path === 'read' || kind.path === 'written' ? /\p{Cc}/u : ESCAPED).test(item.trim()))
    throw new UsageError('in double quotes, a backslash begins an escape. Write two, or use single quotes.');
  const value = kind.read(item.replaceAll('\xa0', ' ').trim());
  if (value === undefined) throw new UsageError(`"${item}" is not ${expectation(kind, item)}`);
  const isPath = kind.path && typeof value === 'string' && !kind.names?.includes(value);
  return isPath ? pathIn(folder, value, kind.path) : value;
}

function valueOf({ name, value }: Entry, folder: string): unknown {
  const { kind, many, off }: Setting = SETTINGS[name];
  if (off && typeof value === 'string' && SWITCH.read(value) === false) return false;
  // A block of lines is a list, though a description may run over several.
  const listed = many && name !== 'about' && typeof value === 'string' ? linesOf(value) : [value].flat();
  const items = listed.filter((item) => item !== null && item !== '');
  if (!many && items.length !== 1) throw new UsageError('it takes one value, not a list.');
  const values = items.map((item) => itemOf(item, kind, folder));
  return many ? values : values[0];
}

/** What a crawl would refuse later, when it could no longer name the line. A user's module is not loaded yet. */
async function check(name: SettingName, value: unknown): Promise<void> {
  if (name === 'seeds') (value as string[]).forEach(seedsIn);
  else if (name !== 'strategy') await checkFetching({ [name]: value });
}

/** A topic is given in one of two ways, so either overrules the other too. */
const isOverruled = (name: SettingName, given: Partial<Record<SettingName, unknown>>): boolean =>
  given[name] !== undefined ||
  (name === 'about' && given.model !== undefined) ||
  ((name === 'model' || name === 'topic') && given.about !== undefined);

/**
 * The options for `crawl` that a file holds, with their paths taken from the file's folder. Each option that is `given`
 * replaces the file's.
 */
export async function readSettings(path: string, given: Partial<CrawlOptions> = {}): Promise<CrawlOptions> {
  const options: Record<string, unknown> = Object.fromEntries(
    Object.entries(given).filter(([, value]) => value !== undefined),
  );
  for (const entry of await naming('', () => entriesOf(path))) {
    if (isOverruled(entry.name, given)) continue;
    await naming(`${entry.place}, ${entry.name}: `, () =>
      check(entry.name, (options[entry.name] = valueOf(entry, dirname(path)))),
    );
  }
  if (!options.dir) throw new UsageError(`${path} names no folder for the crawl. Add "dir" to it, or give --dir.`);
  return options as unknown as CrawlOptions;
}
