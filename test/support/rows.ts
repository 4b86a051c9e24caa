import { exportPages } from 'dowser';
import { collect } from './scratch.js';

/** Every row of a crawl's live index, by address. */
export const rowsIn = async (dir) =>
  (await collect(exportPages({ dir, all: true }))).sort((a, b) => a.url.localeCompare(b.url));
