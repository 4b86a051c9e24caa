/** What a page asks of robots, in a `<meta>` tag or an `X-Robots-Tag` header. */
import { OPT_OUTS, type Link, type OptOut, type Page } from '../schemas/page.js';
import { PRODUCT_TOKEN } from '../web/robots.js';

const OUR_NAME = PRODUCT_TOKEN.toLowerCase();
/** Any other word before a colon names the robot that the directives after it are for. */
const TAKES_A_VALUE = /^(unavailable_after|\d.*)$/;

/** Whether a `<meta>` tag of this name, in lower case, or a header's prefix speaks to us. */
export const addressesUs = (name: string): boolean => name === 'robots' || name === OUR_NAME || name === '*';

function ourDirectives(list: string): Set<string> {
  const directives = new Set<string>();
  let isOurs = true;
  for (const [, word, colon] of list.toLowerCase().matchAll(/([^\s,;:]+)\s*(:)?/g)) {
    if (TAKES_A_VALUE.test(word)) continue;
    if (colon) isOurs = addressesUs(word);
    else if (isOurs && word === 'none') directives.add('noindex').add('nofollow');
    else if (isOurs) directives.add(word);
  }
  return directives;
}

export const withOptOuts = (page: Page, added: readonly OptOut[]): Page => ({
  ...page,
  optOuts: OPT_OUTS.filter((optOut) => page.optOuts.includes(optOut) || added.includes(optOut)),
});

/** Applies one tag's or one header's directives, such as `noindex, noai` or `otherbot: none`. The strictest holds. */
export function withDirectives(page: Page, list: string): Page {
  // `max-image-preview: none` forbids nothing else.
  const directives = ourDirectives(list.replace(/max-[a-z-]{1,20}\s*:\s*[\w-]+/gi, ''));
  return {
    ...withOptOuts(
      page,
      OPT_OUTS.filter((optOut) => directives.has(optOut)),
    ),
    kind: directives.has('noindex') && page.kind === 'content' ? 'noindex' : page.kind,
    nofollow: page.nofollow || directives.has('nofollow'),
  };
}

/** The links that the frontier may be given. A meta refresh is a redirect, and so is followed from any page. */
export const linksToFollow = (page: Page): Link[] =>
  page.links.filter(({ url, nofollow }) => url === page.refresh || !(nofollow || page.nofollow));
