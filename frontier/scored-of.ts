import { countedWordsOf } from '../learn/links/words.js';
import { linksToFollow } from '../page/directives.js';
import { gistOf } from '../page/gist.js';
import type { Classified, Scored } from '../schemas/topics.js';

const TITLE_LENGTH = 100;

/** What the frontier is told of a page. It runs where pages are read, not in the frontier's thread. */
export function scoredOf(
  { visit, judgement, page }: Classified,
  keywords: readonly string[],
  words = countedWordsOf(page.mainText),
): Scored {
  return {
    visit,
    judgement,
    title: page.title.slice(0, TITLE_LENGTH),
    words,
    links: linksToFollow(page),
    leads: page.leads,
    keywords,
    images: judgement.verdict === 'relevant' ? page.images.map(({ url }) => url) : [],
    gist: gistOf(visit, page),
  };
}
