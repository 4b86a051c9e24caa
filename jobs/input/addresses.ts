/** Addresses as people type and paste them. */
import { UsageError } from '../../schemas/errors.js';
import { isCrawlable, normalizeUrl } from '../../web/url.js';

const HOST = String.raw`localhost|\d+(\.\d+){3}|([\p{L}\p{N}-]+[.。])+(\p{L}{2,}|xn--[a-z\d-]+)`;
/** An address typed without its scheme: `example.org/birds`. */
const BARE_ADDRESS = new RegExp(String.raw`^(${HOST})(:\d+)?([/?#]\S*)?$`, 'iu');
/** Chinese sentences, and a numbered heading, have the shape of a host's name. */
const PROSE = /^[^./]*\P{ASCII}。|^\d+\.(\P{ASCII}|[A-Z][a-z]+$)/u;
const FILE_NAME = /\.(txt|[ct]sv|jsonl?|list|urls?|html?|xml|xlsx?|ya?ml|md|opml|[cm]?[jt]s)$/i;
const LOCAL = /^(localhost|[\d.]+)([:/]|$)/i;
const SCHEME = /(?<![a-z])[a-z]{2,12}:[/\\]{2}/i;

const isBareAddress = (text: string): boolean =>
  BARE_ADDRESS.test(text) && !PROSE.test(text) && (text.includes('/') || !FILE_NAME.test(text));

export const looksLikeFileName = (text: string): boolean =>
  FILE_NAME.test(text) && !SCHEME.test(text) && !isBareAddress(text);

/** Without the invisible marks that come with copied text, and with full-width letters and signs as ASCII. */
const asMeant = (typed: string): string =>
  typed
    .replace(/[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/[ａ-ｚＡ-Ｚ０-９．／]|：(?=[/／]{2}|[\d０-９]{2,5}(?:[/／]|$))/g, (wide) => wide.normalize('NFKC'))
    .trim();

/** An address as a person typed it, normalised. `place` says where, for the error. */
export function parseAddress(typed: string, place: string): string {
  const meant = asMeant(typed).replace(/^[<"“'‘](.*)[>"”'’]$|^\[.*\]\((\S+)\)$/, '$1$2');
  const full = BARE_ADDRESS.test(meant) ? `${LOCAL.test(meant) ? 'http' : 'https'}://${meant}` : meant;
  const url = normalizeUrl(full);
  if (/^\w+:\/\/[^/?#]*@/.test(full))
    throw new UsageError(`${place}: an address may not hold a user name or password.`);
  if (!url || !isCrawlable(url))
    throw new UsageError(`${place}: "${typed.slice(0, 200)}" is not an http or https address.`);
  return url;
}

/** Chinese punctuation ends an address, unless it stands within Chinese words, as it may in the title of an article. */
const END = /[\s"<>“”‘’]|\]\(|(?<=\p{ASCII})[，。；、：（）【】《》「」]|[，。；、]$/u;
/** A comma may be part of an address, but hardly before another address, or after a host, a slash or an extension. */
const NEXT_CELL = /(?=[,;|])(?<=\/|\.html?|\.php|\.aspx?|^\w+:\/\/[^/?]+).|[,;|，；、]["']?(?=https?:|$)/i;
/** A file's name that has spaces in it, as a browser shows it. */
const SPACED = /^( [^\s/:#]+)+\.(html?|pdf|php|aspx?|docx?|txt)$/i;
const BULLET = /^(?:[-*•·+]\s+|[•·]|[(（]?\d{1,5}(?:[.)]\s+|[、）]\s*|\.(?=www\.)))/;
const CELLS = /[\t,;|，；、：]|:\s|\s[-–—]\s|\s{2}/;
/** More than an address may have. */
const LOOKED_AT = 5000;

const count = (text: string, mark: string): number => text.split(mark).length;

/** The address at the start of `rest`. `before` is what stands before it in its line. */
function addressAt(rest: string, before: string, delimiter?: string): string {
  const [word] = rest.split(END, 1);
  if (SPACED.test(rest.slice(word.length)) && !/(\/|\.\w+)$/.test(word)) return rest;
  if (/["“<]$/.test(before)) return word;
  const separator = delimiter ?? /[,;|](?=\s*$)/.exec(before)?.[0];
  let [address] = (separator ? word.split(separator, 1)[0] : word).split(NEXT_CELL, 1);
  // Alone on its line, an address may end in a full stop of its own, as that of "Apple Inc." does.
  address = address.replace(before ? /[.,;:!]{1,3}$/ : /(?<=\/|\.\w+|:\d+)\.$|[,;]{1,99}$/, '');
  for (let open = count(address, '(') - count(address, ')'); open < 0 && address.endsWith(')'); open++)
    address = address.slice(0, -1);
  return /['[]$/.test(before) ? address.replace(/['\]]$/, '') : address;
}

/**
 * The addresses in a line of a list, which may have a bullet, quotes, other cells, a title or a note beside them.
 * `delimiter` is the one between its cells, if that is known.
 */
export function addressesIn(typed: string, delimiter?: string): string[] {
  const line = asMeant(typed).replace(/\s#.*/, '').replace(BULLET, '');
  const addresses: string[] = [];
  for (let from = 0, scheme; (scheme = SCHEME.exec(line.slice(from)));) {
    const start = from + scheme.index;
    addresses.push(addressAt(line.slice(start, start + LOOKED_AT), line.slice(from, start), delimiter));
    from = start + Math.max(addresses.at(-1)!.length, scheme[0].length);
  }
  if (addresses.length > 0) return addresses;
  if (isBareAddress(line) && !NEXT_CELL.test(line) && !delimiter) return [line];
  // Amid prose, a name such as Amazon.com is not taken for an address.
  return line.split(CELLS).flatMap((cell) => {
    const words = cell.split(/[\s"“”'<>()（）]+/).filter(Boolean);
    const bare = words.map((word) => word.replace(/[.。]$/, ''));
    return bare.filter(
      (word, at) => isBareAddress(word) && (at === 0 || /^www\./i.test(word) || bare.every(isBareAddress)),
    );
  });
}

/** Whether a line in which no address was found was meant as one, and not as a heading or a note. */
export const isMistypedAddress = (line: string): boolean =>
  /\bh[tp]{2,4}s?[:;/]|\bwww\W|:[/\\]|^\s*[a-z][\w-]*:\d{2,5}(\/|\s*$)/i.test(line) ||
  (!/[\s,;]/.test(line.trim()) && /[a-z][./][a-z]/i.test(line) && !FILE_NAME.test(line.trim()));
