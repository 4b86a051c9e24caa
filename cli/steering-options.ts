import { InvalidArgumentError, Option, type Command } from 'commander';
import { STRATEGY_NAMES } from '../frontier/strategies/names.js';
import { integerIn, repeated } from './options.js';

/** Parses a number that may have one of some units after it. */
function measuredIn(units: Readonly<Record<string, number>>, example: string): (text: string) => number {
  return (text) => {
    const [, number, unit] = /^\s*(\d+(?:\.\d+)?)\s*([a-z]*)\s*$/.exec(text.toLowerCase()) ?? [];
    const value = Number(number) * units[unit];
    if (value > 0) return value;
    throw new InvalidArgumentError(`Give it as ${example}.`);
  };
}

const SIZES = ['', 'k', 'm', 'g', 't'].flatMap((prefix, power) => [
  [prefix, 1000 ** power],
  [`${prefix}b`, 1000 ** power],
  [`${prefix}ib`, 1024 ** power],
]);
const size = measuredIn(Object.fromEntries(SIZES) as Record<string, number>, 'bytes, or as 500MB or 2GB');
const duration = measuredIn({ '': 1, s: 1, m: 60, min: 60, h: 3600, d: 86_400 }, 'seconds, or as 30m, 2h or 1d');

export const STRATEGY_HELP = `${STRATEGY_NAMES.join(', ')}, or your own scorer (.mjs)`;

export const engineOption = (): Option =>
  new Option(
    '--engine <engine>',
    'a search engine to take seeds from: searxng:URL, opensearch:URL, or a URL with {searchTerms}; may be repeated',
  ).argParser(repeated);

export const withLearningOptions = (command: Command): Command =>
  command
    .option(
      '--tunnel-depth <n>',
      'the most off-topic pages in a row to go through (tunnelling: 12; others: any)',
      integerIn(0),
    )
    .option('--levels <[domain=]n>', 'how many levels a site has, for the levels strategy (default: 4)', repeated)
    .option('--learn-from <input>', 'an earlier crawl, a WARC file or linked examples to learn from first', repeated);

/** What a crawl wants, and where it may go. */
export const withSteeringOptions = (command: Command): Command =>
  withLearningOptions(command.option('--strategy <name>', `how links are chosen: ${STRATEGY_HELP}`))
    .addOption(engineOption())
    .option('--same-site', "stay on the seeds' sites")
    .option('--allow-domain <domain>', 'stay on this domain and its subdomains; may be repeated', repeated)
    .option('--deny-domain <domain>', 'keep off this domain and its subdomains; may be repeated', repeated)
    .option('--allow-pattern <regex>', 'follow only addresses that match; may be repeated', repeated)
    .option('--deny-pattern <regex>', 'fetch no address that matches; may be repeated', repeated)
    .option('--max-depth <n>', 'the most links between a seed and a page', integerIn(0))
    .option('--max-pages-per-host <n>', 'the most pages from one host, over all runs', integerIn(1))
    .option('--no-scope', 'lift the scope rules that the crawl remembers')
    .option('--max-relevant <n>', 'stop at this many relevant pages, over all runs', integerIn(1))
    .option('--max-bytes <size>', 'stop at this many bytes fetched, over all runs: 500MB, 2GB', (text) =>
      Math.ceil(size(text)),
    )
    .option('--max-time <time>', 'stop this run after so long: 90s, 30m, 2h', duration);
