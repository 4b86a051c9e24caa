import { Command } from 'commander';
import type { WrappersOptions } from '../jobs/wrappers.js';
import { dirOption, flag } from './options.js';
import { formatTable, print } from './output.js';

export const wrappersCommand = new Command('wrappers')
  .description("list a crawl's wrappers, print one site's, or correct them")
  .argument('[site]', 'the host whose wrapper is to be printed')
  .addOption(dirOption())
  .addOption(flag('correct'))
  .action(async (site: string | undefined, options: WrappersOptions) => {
    const { wrappers } = await import('../jobs/wrappers.js');
    const { isCorrected, writeWrapper } = await import('../page/records/wrapper.js');
    const all = await wrappers({ ...options, site });
    if (site !== undefined) return print(all.map((one) => writeWrapper(one.site, one.rules)).join(''));
    const rows = all.flatMap((one) =>
      one.rules.map((rule) => [one.site, rule.name, isCorrected(rule) ? 'yours' : 'learned']),
    );
    if (rows.length === 0) console.error('There are no wrappers. A crawl or replay with --extract learns them.');
    await print(formatTable(rows, 3));
  });
