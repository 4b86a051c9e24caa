import type { Command } from 'commander';
import { integerIn, numberIn, repeated } from './options.js';

/** How a crawl talks to sites. */
export const withFetchOptions = (command: Command): Command =>
  command
    .option('--max-pages <n>', 'the most pages in the whole crawl, over all its runs (default: 10000)', integerIn(1))
    .option('--delay <seconds>', 'the least time between two requests to one host (default: 1)', numberIn(0))
    .option('--concurrency <n>', 'the most requests in flight (default: 64)', integerIn(1))
    .option('--timeout <seconds>', 'how long a server may stay silent (default: 30)', numberIn(0))
    .option('--allow-net <cidr>', 'a private network that links may lead into; may be repeated', repeated)
    .option('--contact <address>', "a URL or mail address at which a site's owner can reach you");
