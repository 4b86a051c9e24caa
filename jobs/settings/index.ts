/** The settings as a whole. */
import type { CrawlOptions } from '../crawl.js';
import type { Group, Setting } from './setting.js';
import {
  CLUSTER,
  EXTRACTION,
  FETCHING,
  LIMITS,
  PRIVATE,
  RUNNING,
  SCOPE,
  SHOWING,
  START,
  STEERING,
  TOPIC,
} from './table.js';

/** Under their headings in help. */
export const GROUPS: Readonly<Record<string, Group>> = {
  Topic: TOPIC,
  Limits: LIMITS,
  Fetching: FETCHING,
  'Secrets and programs': PRIVATE,
  Steering: STEERING,
  Scope: SCOPE,
  Extraction: EXTRACTION,
  Running: RUNNING,
  'On Kafka': CLUSTER,
  'Output and console': SHOWING,
};

/** The options of a crawl that only a program can give. */
export const HOOKS = ['signal', 'warn', 'onProgress', 'onNews', 'onChange', 'resolve', 'connect'] as const;

/** An option that has no setting, or a setting of another type than its option, does not compile. */
type Complete = {
  readonly [Name in Exclude<keyof CrawlOptions, (typeof HOOKS)[number]>]: Setting<CrawlOptions[Name]>;
};

export const SETTINGS = {
  ...START,
  ...TOPIC,
  ...LIMITS,
  ...FETCHING,
  ...PRIVATE,
  ...STEERING,
  ...SCOPE,
  ...EXTRACTION,
  ...RUNNING,
  ...CLUSTER,
  ...SHOWING,
} satisfies Complete;

export type SettingName = keyof typeof SETTINGS;

export const namesOf = <Settings extends Group>(group: Settings): Extract<keyof Settings, string>[] =>
  Object.keys(group) as Extract<keyof Settings, string>[];

export const settingOf = (name: string): Setting | undefined =>
  Object.hasOwn(SETTINGS, name) ? SETTINGS[name as SettingName] : undefined;

/** Those of some options whose settings have a trait, in the order of the table. */
export const onlyThose = <Options extends object>(trait: 'remembered' | 'shared', options: Options): Partial<Options> =>
  Object.fromEntries(
    namesOf(SETTINGS)
      .filter((name) => settingOf(name)![trait] && options[name as keyof Options] !== undefined)
      .map((name) => [name, options[name as keyof Options]]),
  ) as Partial<Options>;
