import { Option, type Command } from 'commander';
import { integerIn, numberIn, repeated } from './options.js';

/** The secrets and programs that fetching uses. They stay on the machine where they are given. */
export const withAccessOptions = (command: Command): Command =>
  command
    .option('--auth <site=user:password>', 'basic authentication for a site; may be repeated', repeated)
    .option('--header <site=name:value>', 'a header for a site; may be repeated', repeated)
    .option('--cookie <site=name=value>', 'a cookie for a site; may be repeated', repeated)
    .option('--cookies <file>', "a browser's cookies, as cookies.txt or JSON")
    .addOption(new Option('--proxy <url>', 'an http, https or socks5 proxy for every request').env('DOWSER_PROXY'))
    .addOption(new Option('--browser <path>', 'Chromium or Chrome, for script-built pages').env('DOWSER_BROWSER'));

/** How a crawl talks to sites. */
export const withFetchOptions = (command: Command): Command =>
  withAccessOptions(
    command
      .option('--max-pages <n>', 'the most pages in the whole crawl, over all its runs (default: 10000)', integerIn(1))
      .option('--delay <seconds>', 'the least time between two requests to one host (default: 1)', numberIn(0))
      .option('--concurrency <n>', 'the most requests in flight (default: 64)', integerIn(1))
      .option('--timeout <seconds>', 'how long a server may stay silent (default: 30)', numberIn(0))
      .option('--allow-net <cidr>', 'a private network that links may lead into; may be repeated', repeated)
      .option('--contact <address>', "a URL or mail address at which a site's owner can reach you")
      .option('--no-render', 'never start a browser for pages that come as empty shells')
      .option('--watch', 'go on revisiting pages, each as often as it changes, and report the changes')
      .option('--refresh', 'revisit every page once, and report the changes')
      .option('--revisit-min <seconds>', 'the least time between visits to a watched page (default: 900)', numberIn(0))
      .option('--revisit-max <seconds>', 'the most time between them (default: 30 days)', numberIn(0)),
  );
