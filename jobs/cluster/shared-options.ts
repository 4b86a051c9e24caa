/** Which of a crawl's options reach the workers through Kafka, and which stay on the machine where they are given. */
import { LOCAL_OPTIONS, type FetchOptions } from '../settings/fetch-options.js';
import { onlyThose } from '../settings/index.js';
import type { ClusterOptions } from './options.js';

export type LocalOptions = Pick<FetchOptions, (typeof LOCAL_OPTIONS)[number]>;
export type SharedOptions = Omit<FetchOptions, keyof LocalOptions | 'learnFrom' | 'scope' | 'warn'> &
  Pick<ClusterOptions, 'maxLag'>;

export const sharedOf = (options: SharedOptions): SharedOptions => onlyThose('shared', options);

export const localOf = (options: LocalOptions): LocalOptions =>
  Object.fromEntries(LOCAL_OPTIONS.map((name) => [name, options[name]]));
