/** A page in a file, as browsers and curl save one. */
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { Response } from '../../schemas/topics.js';
import { contentTypeOf, headerField, MAX_BODY_BYTES, splitHead, withoutFields } from '../../web/message.js';
import { isCrawlable, normalizeUrl } from '../../web/url.js';
import { responseOf } from './response-of.js';
import { statOfFile } from './paths.js';

const SAVED_HEADERS = /^(HTTP\/\d.*\r?\n)?([\w -]+:.*\r?\n)*$/;
/** Any other file is known by its content. Most of these would pass for text, and are no pages. */
const TYPES: Readonly<Record<string, string>> = {
  '.htm': 'text/html',
  '.html': 'text/html',
  '.xhtm': 'text/html',
  '.xhtml': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.rtf': 'application/rtf',
  '.url': 'application/internet-shortcut',
  '.webloc': 'application/internet-shortcut',
  '.webarchive': 'application/x-webarchive',
};
/** A saved page's pictures come after it in MHTML, and may be many times its size. */
const MAX_MHTML_BYTES = 16 * MAX_BODY_BYTES;

const transferOf = headerField('content-transfer-encoding');
const locationOf = headerField('content-location');
const unfolded = (head: string): string => head.replace(/\r?\n[ \t]+/g, ' ');

/** RFC 2045. */
function decoded(block: Buffer, encoding = ''): Buffer {
  if (/base64/i.test(encoding)) return Buffer.from(block.toString('latin1'), 'base64');
  if (!/quoted-printable/i.test(encoding)) return block;
  const byteOf = (_: string, hex?: string): string => (hex ? String.fromCharCode(parseInt(hex, 16)) : '');
  return Buffer.from(block.toString('latin1').replace(/=(?:\r?\n|([\da-f]{2}))/gi, byteOf), 'latin1');
}

/** The page in MHTML is its first part (RFC 2557). It keeps its bytes, as only its `<meta>` may name their encoding. */
function firstPartOf(head: string, block: Buffer): { head: string; block: Buffer } | undefined {
  const boundary = /^multipart\/.*\bboundary="?([^";]+)/i.exec(contentTypeOf(head) ?? '')?.[1];
  if (!boundary) return { head, block: decoded(block, transferOf(head)) };
  const start = block.indexOf(`--${boundary}`);
  const end = block.indexOf(`\n--${boundary}`, start);
  const part = start < 0 ? undefined : splitHead(block.subarray(start, end < 0 ? undefined : end), 'utf8');
  return part && firstPartOf(unfolded(part.head), part.block);
}

function fromMhtml(head: string, block: Buffer, url: string): Response | undefined {
  const part = firstPartOf(unfolded(head), block);
  if (!part) return undefined;
  const savedFrom = normalizeUrl(locationOf(part.head) ?? '');
  const address = url || (savedFrom && isCrawlable(savedFrom) ? savedFrom : '');
  const type = `Content-Type: ${contentTypeOf(part.head) ?? 'text/html'}\r\n`;
  return responseOf(address, type, part.block, part.block.length > MAX_BODY_BYTES);
}

/** `curl -iL` saves the headers of each redirect too, and with `--compressed` the body is no longer as they say. */
function withoutHeaders(bytes: Buffer, earlier = ''): [headers: string, body: Buffer] {
  const { head = '', block = bytes } = splitHead(bytes, 'latin1') ?? {};
  const isHeaders =
    (earlier ? /^HTTP\/\d/ : /^(HTTP\/\d|content-type:|server:)/im).test(head) && SAVED_HEADERS.test(head);
  if (isHeaders) return withoutHeaders(block, head);
  const isText = /^(\xef\xbb\xbf)?\s*<[!a-z]/i.test(bytes.toString('latin1', 0, 64));
  return [isText ? withoutFields(earlier, 'content-encoding') : earlier, bytes];
}

/** `url` is the page's address, if it is known. `place` says where the path was written, for the error. */
export function readPageFile(path: string, url = '', place?: string): Response {
  const stats = statOfFile(path, place);
  const isNamedMhtml = /\.mht(ml)?$/i.test(path);
  if (stats.size > (isNamedMhtml ? MAX_MHTML_BYTES : MAX_BODY_BYTES)) return responseOf(url, '', Buffer.alloc(0), true);
  const bytes = readFileSync(path);
  const { head = '', block = bytes } = splitHead(bytes, 'latin1') ?? {};
  const isMhtml = isNamedMhtml || /^content-type:\s*multipart\/related/im.test(head);
  const archived = isMhtml && /^mime-version:/im.test(head) && fromMhtml(head, block, url);
  if (archived) return archived;
  const [headers, body] = withoutHeaders(bytes);
  const type = TYPES[extname(path).toLowerCase()];
  return responseOf(url, type ? `${headers}Content-Type: ${type}\r\n` : headers, body, body.length > MAX_BODY_BYTES);
}
