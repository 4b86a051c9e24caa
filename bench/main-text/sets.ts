// The two labelled sets. The folder holds trafilatura/ (evaldata.json, cache/ and eval/) and magic-html/ (article/ and forum/).
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getDomainWithoutSuffix } from 'tldts';
import { toUtf8 } from '../../page/decode.js';

interface Common {
  readonly url: string;
  readonly path: string;
  readonly html: Buffer;
  readonly site: string;
}

/** A page with a few snippets that its main text must and must not hold. */
export interface SnippetPage extends Common {
  readonly set: 'trafilatura';
  readonly with: readonly string[];
  readonly without: readonly string[];
  readonly title?: string;
  readonly author?: string | readonly string[];
  readonly date?: string;
}

/** A page with the whole of its main text. */
export interface FullPage extends Common {
  readonly set: 'article' | 'forum';
  readonly content: string;
}

export type Sample = SnippetPage | FullPage;

type SnippetLabels = Omit<SnippetPage, keyof Common | 'set'> & { file: string };
type FullLabels = Pick<FullPage, 'url' | 'content'>;

const entriesOf = <Labels>(path: string) => Object.entries<Labels>(JSON.parse(readFileSync(path, 'utf8')));
const siteOf = (url: string): string => getDomainWithoutSuffix(url, { allowPrivateDomains: true }) ?? url;

export function readSets(folder: string | undefined): Sample[] {
  if (!folder) throw new Error('Name the folder that holds trafilatura/ and magic-html/.');
  const snippets = entriesOf<SnippetLabels>(join(folder, 'trafilatura', 'evaldata.json')).map(([url, labels]) => {
    const path = ['cache', 'eval'].map((part) => join(folder, 'trafilatura', part, labels.file)).find(existsSync)!;
    return {
      ...labels,
      set: 'trafilatura' as const,
      url,
      path,
      html: toUtf8(readFileSync(path)).utf8,
      site: siteOf(url),
    };
  });
  const whole = (['article', 'forum'] as const).flatMap((set) =>
    entriesOf<FullLabels>(join(folder, 'magic-html', set, 'base.json')).map(([name, { url, content }]) => {
      const path = join(folder, 'magic-html', set, 'htmls', `${name}.html`);
      return { set, url, content, path, html: toUtf8(readFileSync(path)).utf8, site: siteOf(url) };
    }),
  );
  return [...snippets, ...whole];
}

/** Puts all the pages of a site in one of `parts` parts. Each purpose divides the sites in its own way. */
export const partOf = ({ site }: Sample, parts: number, purpose = ''): number =>
  hash('sha256', purpose + site, 'buffer').readUInt32LE() % parts;

/** Features and settings were chosen without these three sites in ten. */
export const isHeldOut = (sample: Sample): boolean => partOf(sample, 10) < 3;
