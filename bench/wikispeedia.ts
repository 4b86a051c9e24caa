/** The articles of Schools Wikipedia, with the links and subjects of West and Leskovec's Wikispeedia. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Four subjects, as a user might describe them. */
export const DESCRIPTIONS: Readonly<Record<string, string>> = {
  Birds: 'birds: their species, nests, feathers and migration',
  Chemistry: 'chemistry: chemical elements, compounds and reactions',
  Space_Astronomy: 'astronomy and space: planets, moons, stars, galaxies and orbits',
  Health_and_medicine: 'health and medicine: diseases, symptoms, infections and treatment',
};

export interface Article {
  readonly name: string;
  readonly title: string;
  readonly subjects: readonly string[];
  /** The names of the articles that it links to. */
  readonly targets: readonly string[];
  /** Without the banner that would give its subject away. */
  readonly text: string;
}

/** The second column's values for each value of the first. */
function readTable(path: string): Map<string, string[]> {
  const table = new Map<string, string[]>();
  for (const line of readFileSync(path, 'utf8').split('\n')) {
    if (!line || line.startsWith('#')) continue;
    const [key, value] = line.split('\t');
    table.set(key, [...(table.get(key) ?? []), value]);
  }
  return table;
}

export function readWikispeedia(folder: string | undefined): Article[] {
  if (!folder) throw new Error('Name the folder of the Wikispeedia data.');
  const [articles, links, categories] = ['articles', 'links', 'categories'].map((name) =>
    readTable(join(folder, `${name}.tsv`)),
  );
  return Array.from(articles.keys(), (name) => ({
    name,
    title: decodeURIComponent(name).replaceAll('_', ' '),
    subjects: (categories.get(name) ?? []).flatMap((path) => path.split('.').slice(1)),
    targets: (links.get(name) ?? []).filter((target) => articles.has(target)),
    text: readFileSync(join(folder, 'plaintext_articles', `${name}.txt`), 'utf8')
      .replace(/^[^]*?Related subjects:[^]*?\n\n/, '')
      .replace(/Related subjects:[^]*?\n\n/g, ''),
  }));
}

/** The text less the footer that every article has. */
export const proseOf = ({ text }: Article): string => text.replace(/Retrieved from[^]*$/, '');
