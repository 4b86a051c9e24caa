import type { Status, Summary } from '../jobs/status.js';
import { count, counted, formatTable } from './output.js';

export const STATES: Readonly<Record<Status['state'], string>> = {
  exhausted: 'Finished: nothing is left to fetch.',
  budget: 'Finished: the page budget is reached. To go on, crawl again with a higher --max-pages.',
  relevant: 'Finished: the limit on relevant pages is reached.',
  bytes: 'Finished: the limit on bytes is reached.',
  time: 'Finished: the limit on time is reached.',
  disk: 'Stopped: the disk is nearly full. Nothing is lost: free some space, and crawl again.',
  stopped: 'Stopped. To go on, crawl again.',
  interrupted: 'Interrupted. Nothing is lost: to go on, crawl again.',
  running: 'Running.',
  replayed: 'Replayed from another capture. A crawl would go on from its links.',
};

export const formatTotals = ({
  fetched,
  relevant,
  waiting,
}: Pick<Status, 'fetched' | 'relevant' | 'waiting'>): string =>
  `${counted(fetched, 'page')} fetched, ${count(relevant)} relevant, ${count(waiting)} waiting.`;

export const formatCounts = (heading: string, counts: Readonly<Record<string, number>>): string =>
  formatTable([[heading, 'pages'], ...Object.entries(counts).map(([name, pages]) => [name, count(pages)])]);

export function formatOutcomes({ outcomes, remedies }: Summary): string {
  const advice = Object.entries(remedies).map(([outcome, remedy]) => `${outcome}: ${remedy}\n`);
  return [formatCounts('outcome', outcomes), ...(advice.length > 0 ? [advice.join('')] : [])].join('\n');
}
