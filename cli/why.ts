import { Command } from 'commander';
import type { Step, Why } from '../jobs/why.js';
import { dirOption } from './options.js';
import { formatTable, print, printable, printJsonLines } from './output.js';

const STATES: Record<Why['state'], string> = {
  unknown: 'is not known: no page that the crawl has read has a link to it that may be followed',
  waiting: 'is waiting',
  fetched: 'was fetched',
  skipped: 'was skipped',
  failed: 'failed, and the next run will try it again',
  excluded: 'is left out',
  forgotten: 'was forgotten, and will not be fetched again',
};

const figure = (value: number | undefined): string => value?.toFixed(3) ?? '';
const section = (title: string, rows: readonly string[][], textColumns: number): string =>
  rows.length > 0
    ? `\n${title}\n${formatTable(
        rows.map((row) => ['', ...row]),
        textColumns + 1,
      )}`
    : '';
const stepRow = ({ url, origin, by, relevance }: Step): string[] => [
  by && origin === 'link' ? `link "${by.slice(0, 40)}"` : `${origin} ${by ?? ''}`,
  url,
  figure(relevance),
];

function formatWhy({ url, state, reason, relevance, relevant, priority, scores = {}, path, links }: Why): string {
  const verdict = relevance === undefined ? '' : `. It is ${relevant ? '' : 'not '}relevant (${figure(relevance)})`;
  const parts = Object.entries({ ...(priority !== undefined && { priority }), ...scores });
  return [
    `${printable(`${url} ${STATES[state]}${reason ? ` (${reason})` : ''}${verdict}`)}.\n`,
    section('The path to it, with the relevance of each page:', path.map(stepRow), 2),
    section(
      'Its best links:',
      links.map((link) => [link.from, `"${link.anchor.slice(0, 40)}"`, figure(link.relevance)]),
      2,
    ),
    section(
      'What scored it:',
      parts.map(([name, value]) => [name, figure(value)]),
      1,
    ),
  ].join('');
}

export const whyCommand = new Command('why')
  .description('show how a crawl reached a URL and what scored it, or why it was skipped')
  .argument('<url>', 'an address')
  .addOption(dirOption())
  .option('--json', 'print the answer as JSON')
  .action(async (url: string, { dir, json }: { dir: string; json?: boolean }) => {
    const answer = await (await import('../jobs/why.js')).why({ dir, url });
    await (json ? printJsonLines([answer]) : print(formatWhy(answer)));
  });
