import { Command, Option } from 'commander';
import type { SearchOptions } from '../jobs/search.js';
import type { Fact } from '../schemas/entities.js';
import { FACETS, type EntityHit, type Hit } from '../store/search-index.js';
import { dirOption, integerIn, listOption } from './options.js';
import { count, print, printable, printJsonLines } from './output.js';

type Options = Omit<SearchOptions, 'query'> & { readonly type?: string; readonly json?: boolean };

const URLS_SHOWN = 3;

const someOf = (urls: readonly string[]): string =>
  urls.slice(0, URLS_SHOWN).join(' ') +
  (urls.length > URLS_SHOWN ? ` and ${count(urls.length - URLS_SHOWN)} more` : '');

const pageLines = ({ title, url, snippet, duplicates }: Hit): string[] => [
  ...[title || url, url, snippet],
  ...(duplicates.length > 0 ? [`Also at ${someOf(duplicates)}`] : []),
];

function entityLines({ attributes, urls }: EntityHit): string[] {
  const listed = (facts: readonly Fact[]): string =>
    facts.map(({ value, unit }) => `${value} ${unit}`.trim()).join('; ');
  const lines = Object.entries(attributes).map(
    ([name, { values, conflicts }]) =>
      `${name}: ${listed(values)}${conflicts.length > 0 ? ` (other pages say ${listed(conflicts)})` : ''}`,
  );
  return [...lines, someOf(urls)];
}

async function show<T>(hits: T[], linesOf: (hit: T) => string[], { type, json, offset = 0 }: Options): Promise<void> {
  if (hits.length === 0) console.error(`No ${type ?? 'page'} matches.`);
  if (json) return printJsonLines(hits);
  for (const [at, hit] of hits.entries())
    await print(`${offset + at + 1}. ${linesOf(hit).map(printable).join('\n   ')}\n\n`);
}

export const searchCommand = new Command('search')
  .description('search the relevant pages of a crawl, or its entities')
  .argument('<query...>', 'words, and "phrases" in quotes; with --type, also conditions such as year:>2005')
  .addOption(dirOption())
  .addOption(new Option('--type <type>', 'search the entities of a type').conflicts([...FACETS]))
  .addOption(listOption('label', 'label', 'only pages with this label'))
  .addOption(listOption('site', 'host', 'only pages of this host'))
  .addOption(listOption('language', 'code', 'only pages in this language, such as en or zh'))
  .addOption(listOption('date', 'year-or-month', 'only pages of 2024, or of 2024-06'))
  .option('--limit <n>', 'the most results to give', integerIn(1), 10)
  .option('--offset <n>', 'how many of the best to pass over', integerIn(0))
  .option('--json', 'print JSON Lines')
  .action(async (words: string[], options: Options) => {
    const { search, searchEntities } = await import('../jobs/search.js');
    const request = { ...options, query: words.join(' ') };
    if (options.type === undefined) await show(await search(request), pageLines, options);
    else await show(await searchEntities({ ...request, type: options.type }), entityLines, options);
  });
