/** How a folder's crawl was last run, so that the console can go on with the same manners, scope and limits. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DowserError } from '../../schemas/errors.js';
import { replaceFile } from '../../store/durable.js';
import type { CrawlOptions } from '../crawl.js';
import { LOCAL_OPTIONS } from './fetch-options.js';
import { onlyThose, settingOf } from './index.js';

const VERSION = 1;

export interface LastSettings {
  readonly options: Partial<CrawlOptions>;
  /** The names of the private options that were given, so that a crawl never goes on without them unnoticed. */
  readonly withheld: readonly string[];
}

const pathIn = (dir: string): string => join(dir, 'last-settings.json');

export function rememberSettings(dir: string, options: CrawlOptions): void {
  const settings: LastSettings = {
    options: onlyThose('remembered', options),
    withheld: LOCAL_OPTIONS.filter((name) => options[name] !== undefined),
  };
  replaceFile(pathIn(dir), `${JSON.stringify({ version: VERSION, ...settings }, null, 2)}\n`, { durable: false });
}

/** The folder may be someone else's, so nothing is taken from it that would not have been put there. */
export function lastSettingsOf(dir: string): LastSettings {
  if (!existsSync(pathIn(dir))) return { options: {}, withheld: [] };
  const kept = JSON.parse(readFileSync(pathIn(dir), 'utf8')) as LastSettings & { version: number };
  if (kept.version > VERSION)
    throw new DowserError(`${pathIn(dir)} was written by a newer Dowser. Upgrade to read it.`);
  return { options: onlyThose('remembered', kept.options), withheld: kept.withheld };
}

/** The options with which to go on. Only the environment can give back those that were withheld. */
export function optionsToGoOn(dir: string): Partial<CrawlOptions> {
  const { options, withheld } = lastSettingsOf(dir);
  const local = Object.fromEntries(
    LOCAL_OPTIONS.map((name) => [name, process.env[settingOf(name)?.env ?? ''] || undefined]),
  );
  const lacking = withheld.filter((name) => !local[name]);
  if (lacking.length > 0)
    throw new DowserError(
      `This crawl ran with settings that are not stored (${lacking.join(', ')}). Go on with "dowser crawl --serve".`,
    );
  return { ...options, ...local };
}
