import type { Answer } from '../api.js';

/** How the crawl and its tasks stand, and the means to ask again. */
export type State = Answer<'GET /api/crawl'> & { readonly reload: () => void };
export type Crawl = NonNullable<State['crawl']>;

export const isUnderWay = ({ state }: Crawl): boolean => state === 'running' || state === 'paused';
