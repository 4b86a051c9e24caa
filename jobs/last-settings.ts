/** How a folder's crawl was last run, so that the console can go on with the same manners, scope and limits. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../store/durable.js';
import type { CrawlOptions } from './crawl.js';
import { LOCAL_OPTIONS } from './fetch-options.js';

const VERSION = 1;

/** What belongs to one run alone, and what the folder keeps by other means. */
const NOT_KEPT = new Set([
  'dir',
  'seeds',
  'about',
  'model',
  'topic',
  'minRelevance',
  'signal',
  'refresh',
  'json',
  'serve',
  'port',
  'host',
  'allowHost',
  'extract',
  'entities',
  'words',
  'filter',
  'filterSelector',
  'allRegions',
  'correct',
  'token',
  'index',
]);
/** These may hold secrets. That they were given is kept, so that a crawl never goes on without them unnoticed. */
const SECRET = new Set<string>(LOCAL_OPTIONS);

export interface LastSettings {
  readonly options: Partial<CrawlOptions>;
  /** The names of the options that could not be kept. */
  readonly withheld: readonly string[];
}

const pathIn = (dir: string): string => join(dir, 'last-settings.json');

export function rememberSettings(dir: string, options: CrawlOptions): void {
  const given = Object.entries(options).filter(([name, value]) => !NOT_KEPT.has(name) && value !== undefined);
  const settings: LastSettings = {
    options: Object.fromEntries(given.filter(([name]) => !SECRET.has(name))),
    withheld: given.map(([name]) => name).filter((name) => SECRET.has(name)),
  };
  replaceFile(pathIn(dir), `${JSON.stringify({ version: VERSION, ...settings }, null, 2)}\n`, { durable: false });
}

export const lastSettingsOf = (dir: string): LastSettings =>
  existsSync(pathIn(dir))
    ? (JSON.parse(readFileSync(pathIn(dir), 'utf8')) as LastSettings)
    : { options: {}, withheld: [] };
