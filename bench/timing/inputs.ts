/** What the commands are timed on: files in a folder, and two sites. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve, writeExamples } from '../generated/serving.js';
import { webNamed, WEBS } from '../generated/webs.js';
import { ENTITY_FILE, openShop } from './shop.js';

export interface Inputs {
  readonly dir: string;
  /** How many the crawl fetches. The other sizes follow from it. */
  readonly pages: number;
  readonly seeds: readonly string[];
  readonly shop: string;
  close(): Promise<void>;
}

/** The sites keep their ports, so that a folder's crawls can go on in a later run. */
export async function makeInputs(dir: string, pages: number, port: number): Promise<Inputs> {
  mkdirSync(dir, { recursive: true });
  const folders = [
    ['examples', WEBS.usual, pages / 4],
    ['chinese', WEBS.chinese, pages / 10],
    ['pdfs', WEBS.pdf, pages / 100],
    ['large', WEBS.large, pages / 1000],
  ] as const;
  for (const [name, web, count] of folders)
    if (!existsSync(join(dir, name))) writeExamples(join(dir, name), count, web);
  const [web, shop] = await Promise.all([
    serve(webNamed('usual', pages / WEBS.usual.pages), port),
    openShop(pages / 10, port),
  ]);
  const files = {
    'seeds.txt': web.seeds.join('\n'),
    'books.yaml': ENTITY_FILE,
    'books.csv': shop.known,
    'scorer.mjs': 'export default { name: "flat", score: () => 0 };',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
  return { dir, pages, seeds: web.seeds, shop: shop.url, close: () => web.close().finally(shop.close) };
}
