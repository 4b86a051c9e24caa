/** Pages that only stand in for their content: a script builds it, or it is somewhere else. */
import type { PageKind } from '../schemas/page.js';
import { isRun, type Head } from './head.js';
import type { Markup } from './markup.js';
import { isAddress } from './values.js';

/** A page with more text than this is a document, whatever else it does. */
const MOST_TEXT = 300;
const LONGEST_REDIRECT_SECONDS = 10;
const PLACEHOLDER =
  /^.{0,40}(loading|please wait|加载|載入|载入|请稍[候等后]).{0,20}$|^.*((enable|requires?|without|turn on|启用|开启|啟用).{0,30}javascript|javascript.{0,30}(enabled|disabled|required)).*$/gim;
/** An element with nothing in it, or only a word to wait. */
const VACANT =
  /<(?:div|main|section|article|ul|tbody|([a-z]{1,20}-[a-z-]{1,30}))(\s[^<>]{0,300})?>\s{0,200}(?:(?:loading|(?:正在)?加载)[^<]{0,30})?<\/(?:div|main|section|article|ul|tbody|\1)>/gi;
const ID = /\bid\s*=\s*["']?([\w-]+)/i;
/** Where frameworks put the page that they build. */
const MOUNT_POINT = /^(_*(root|app|application|next|nuxt|gatsby|svelte|q-app)|(react|vue|app)-?(root|app))$/i;
const MOST_VACANCIES = 20;
/** What a script needs in order to write a page's content, load some that does, or leave for another page. */
const BUILDS =
  /document\.write|(inner|outer)(HTML|Text)|textContent|insertAdjacent|createTextNode|replaceChildren|attachShadow|\.(append|prepend|html|text|load|render|mount)\(|\b(import|eval)\b|location(\.href)?\s{0,9}=[^=]|location\.(replace|assign)\(/;

/** A script that is never closed is never run. */
function hasBuilder(markup: Markup): boolean {
  let [found, opened] = [false, false];
  markup.eachTag((tag) => {
    if (tag.name !== 'script') return;
    if (!tag.opens) found ||= opened;
    opened = tag.opens && isRun(tag) && (isAddress(tag.attribute('src')) || BUILDS.test(tag.content()));
  });
  return found;
}

function hasMountPoint(html: string, textLength: number): boolean {
  let vacancies = 0;
  for (const [, customName, attributes = ''] of html.matchAll(VACANT)) {
    const id = customName ?? ID.exec(attributes)?.[1];
    if (!id) continue;
    if (MOUNT_POINT.test(id)) return true;
    // An element of any other name may be a widget beside a short text, even though a script fills it.
    if (textLength < MOST_TEXT / 3 && new RegExp(`(ById\\(["'\`]|\\(["'\`]#)${id}["'\`]`).test(html)) return true;
    if (++vacancies === MOST_VACANCIES) break;
  }
  return false;
}

function textWithScripts(text: string, { fallbacks }: Head): string {
  const before = fallbacks.map(([from], index) => text.slice(fallbacks[index - 1]?.[1] ?? 0, from));
  return before.join('') + text.slice(fallbacks.at(-1)?.[1] ?? 0);
}

function isShell(html: Uint8Array, markup: Markup, head: Head, links: number): boolean {
  const { text } = markup;
  // What a page offers in <noscript> may be the whole of its content.
  if (!head.hasScripts || head.hasFrames || text.length > 3 * MOST_TEXT) return false;
  const shown = textWithScripts(text, head).replace(PLACEHOLDER, '').trim();
  if (shown.length > MOST_TEXT) return false;
  if (shown === '' && links <= 1 && hasBuilder(markup)) return true;
  return hasMountPoint(Buffer.from(html.buffer, html.byteOffset, html.length).toString(), shown.length);
}

/** `refresh` is where the page's `<meta>` tag leads, or empty, and `links` is how many it has. */
export function kindOf(html: Uint8Array, markup: Markup, head: Head, refresh: string, links: number): PageKind {
  const leaves = refresh !== '' && markup.text.length <= MOST_TEXT && head.refresh!.seconds <= LONGEST_REDIRECT_SECONDS;
  if (leaves && !head.refresh!.isFallback) return 'redirect';
  if (isShell(html, markup, head, links)) return 'shell';
  return leaves ? 'redirect' : 'content';
}
