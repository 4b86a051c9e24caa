/** Recorded pages, rebuilt so that each site has an address in 127.1.0.0/16 and no link leads anywhere else. */

export interface Recorded {
  readonly url: string;
  readonly body: Buffer;
  readonly labels: readonly string[];
  readonly links: readonly string[];
  /** In WebKB: the university, or `misc`. */
  readonly group?: string;
}

export const originOf = (site: number, port: number): string =>
  `http://127.1.${Math.floor(site / 250)}.${(site % 250) + 1}:${port}`;

const URL_ATTRIBUTE =
  /\b(href|src|srcset|action|background|lowsrc|codebase|url)\s*=\s*("[^"<>]*"|'[^'<>]*'|["']?[^\s>]*)/gi;

/** Whatever still spells an outside address, in broken markup, scripts or prose, becomes a fragment. */
export const defuse = (html: string): string =>
  html.replace(/(?:(?:https?|ftp):|(?<==\s*["']?))\/\/(?!127\.1\.)/gi, '#');

/** Points each link at `localUrlOf(link)`, or at "#" where that gives nothing. The page is in Latin-1, so other bytes are kept. */
export function relink(
  page: string,
  localUrlOf: (link: string) => string | undefined,
): Pick<Recorded, 'body' | 'links'> {
  const links: string[] = [];
  const html = page
    .replace(/<base\b[^>]*>|<meta\b[^>]*refresh[^>]*>/gi, '')
    .replace(URL_ATTRIBUTE, (_, name: string, value: string) => {
      const target = /^(href|src)$/i.test(name) ? localUrlOf(value.replace(/^["']|["']$/g, '').trim()) : undefined;
      if (target) links.push(target);
      return `${name}="${target ?? '#'}"`;
    });
  return { body: Buffer.from(defuse(html), 'latin1'), links };
}
