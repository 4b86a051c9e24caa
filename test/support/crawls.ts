import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { crawl, exportPages } from 'dowser';
import { collect, fixture, folderWith } from './scratch.js';

/** Every name leads to this machine, so that each test server can be a host of its own. */
export const LOOPBACK = { resolve: async () => [{ address: '127.0.0.1', family: 4 }], allowNet: '127.0.0.1' };
export const QUICKLY = { model: fixture('penguins.mjs'), delay: 0, threads: 1, ...LOOPBACK };

export const named = (name, { port }) => `http://${name}:${port}`;

/** A crawl's rows by their path and query. */
export async function rowsOf(dir) {
  const rows = await collect(exportPages({ dir, all: true }));
  return Object.fromEntries(rows.map((row) => [row.url.replace(/^\w+:\/\/[^/]*/, ''), row]));
}

export async function crawled(seeds, options = {}) {
  const { dir = folderWith() } = options;
  const result = await crawl({ ...QUICKLY, seeds, ...options, dir });
  return { ...result, dir, rows: await rowsOf(dir) };
}

/** All that a crawl has written, decompressed. */
export const everythingIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString('latin1'))
    .join('\n');
