/** Which of a crawl's options reach the workers through Kafka, and which stay on the machine where they are given. */
import { LOCAL_OPTIONS, type FetchOptions } from '../fetch-options.js';
import type { ClusterOptions } from './options.js';

export type LocalOptions = Pick<FetchOptions, (typeof LOCAL_OPTIONS)[number]>;
export type SharedOptions = Omit<FetchOptions, keyof LocalOptions | 'engine' | 'learnFrom' | 'scope' | 'warn'> &
  Pick<ClusterOptions, 'maxLag'>;

/** Each is named, so that no secret travels by default. An option that is in neither list does not compile. */
const SHARED: Record<keyof SharedOptions, true> = {
  allowDomain: true,
  allowNet: true,
  allowPattern: true,
  concurrency: true,
  contact: true,
  delay: true,
  denyDomain: true,
  denyPattern: true,
  forms: true,
  images: true,
  levels: true,
  maxBytes: true,
  maxDepth: true,
  maxLag: true,
  maxPages: true,
  maxPagesPerHost: true,
  maxRelevant: true,
  maxTime: true,
  postTo: true,
  refresh: true,
  render: true,
  revisitMax: true,
  revisitMin: true,
  sameSite: true,
  sitemaps: true,
  strategy: true,
  timeout: true,
  tunnelDepth: true,
  watch: true,
};

const picked = <T extends object>(options: T, names: readonly (keyof T)[]): T =>
  Object.fromEntries(names.map((name) => [name, options[name]])) as T;

export const sharedOf = (options: SharedOptions): SharedOptions =>
  picked(options, Object.keys(SHARED) as (keyof SharedOptions)[]);

export const localOf = (options: LocalOptions): LocalOptions => picked(options, LOCAL_OPTIONS);
