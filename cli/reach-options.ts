import type { Command } from 'commander';
import { repeated } from './options.js';

export const withReachOptions = (command: Command): Command =>
  command
    .option('--no-forms', 'submit no search forms')
    .option('--post-to <domain>', 'a site whose search forms may be submitted by POST (repeatable)', repeated)
    .option('--no-sitemaps', 'look for no sitemaps or feeds')
    .option('--images', "fetch each relevant page's images");
