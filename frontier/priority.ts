/** A strategy's scores run from 0 to 1. Seeds lie above them, and files that hold no page below. */

/** Addresses that name a kind of file that holds no page. They are fetched last. */
const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|tiff?|bmp|mp[34]|mov|avi|webm|wav|ogg|zip|[gx]z|tgz|bz2|7z|rar|tar|iso|exe|dmg|apk|css|js|woff2?|ps|docx?|xlsx?|pptx?)(\?|$)/i;

export const priorityOf = (url: string, score: number): number =>
  NOT_A_PAGE.test(url.slice(url.indexOf('/', 8))) ? score - 2 : score;

/** How many pages may be fetched and not yet scored. It grows with the crawl, so that a small one does not go blind. */
export const unscoredAllowed = (fetched: number): number => 4 + fetched / 25;
