import type { ChangeCounts, PageChange } from '../jobs/crawl/change-report.js';
import { count, printable } from './output.js';

/** A line for each page, as it changes. */
export const changePrinter =
  (json = false) =>
  (page: PageChange): void =>
    console.log(json ? JSON.stringify(page) : [page.change, page.url, printable(page.title)].join('\t'));

export const formatChangeCounts = ({ changes }: ChangeCounts): string =>
  changes ? `\n${count(changes.new)} new, ${count(changes.changed)} changed, ${count(changes.gone)} gone.` : '';
