/** From a response to its content, and the format that the content is in. */
import { hash } from 'node:crypto';
import { codeOf, messageOf } from '../schemas/errors.js';
import type { Outcome, Reason, Response } from '../schemas/topics.js';
import { charsetOf, contentTypeOf, MAX_BODY_BYTES, payloadOf, redirectOf, statusOf } from '../web/message.js';
import { normalizeUrl } from '../web/url.js';
import { toUtf8 } from './decode.js';
import { isAddressList, isListingRoot, rootOf } from './listing.js';

/** A response's content, ready to be read. */
export interface Source {
  readonly format: 'html' | 'plain' | 'pdf' | 'xml-listing' | 'address-list';
  /** The text. For a PDF, it is the file as it is. */
  readonly utf8: Buffer;
  /** What the text was sent in. */
  readonly encoding: string;
  readonly contentHash: string;
}

const TOO_LARGE = `over ${MAX_BODY_BYTES / 2 ** 20} MB`;
/** The most that the standard lets a sitemap decompress to. */
const MAX_LISTING_BYTES = 50 * 2 ** 20;
const TEXT_FORMATS = new Map<string, Source['format']>([
  ['text/html', 'html'],
  ['application/xhtml+xml', 'html'],
  ['text/plain', 'plain'],
  ['text/markdown', 'plain'],
]);
/** The types under which servers send PDFs, sitemaps and feeds. */
const WORTH_A_LOOK = /[/-](pdf|xml|rss|gzip|gunzip|octet-stream|download)$|\/(x-)?(rss|atom|rdf)\+xml$/;

const SNIFFED_BYTES = 4096;
// eslint-disable-next-line no-control-regex
const CONTROL = /[\x01-\x08\x0e-\x1a]/g;
/** A twelfth of compressed data is control characters. Text may have a stray few, or be padded with zeros. */
const BINARY_SHARE = 0.03;
const HTML_TAG =
  /<(!doctype html|html|head|body|title|meta|h[1-6]|p|a|b|br|div|span|table|ul|li|img|font|pre|script|center)[\s/>]/i;

const isPdf = (bytes: Buffer): boolean => bytes[0] !== 0x3c && /^[^<]*?%PDF-\d/.test(bytes.toString('latin1', 0, 64));
const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** A sitemap or feed is known by its content, since servers give them any type. */
function formatOf(utf8: Buffer, type: string | undefined): Source['format'] | undefined {
  const start = utf8.toString('latin1', 0, SNIFFED_BYTES).replace(/^\xef\xbb\xbf/, '');
  const root = rootOf(start);
  if (isListingRoot(root)) return 'xml-listing';
  if (!root && isAddressList(start)) return 'address-list';
  if (type) return TEXT_FORMATS.get(type) ?? (root === 'html' ? 'html' : undefined);
  if ((start.match(CONTROL)?.length ?? 0) > start.length * BINARY_SHARE) return undefined;
  return HTML_TAG.test(start) ? 'html' : 'plain';
}

/** A sitemap or feed that is too large for a page, without the entry in which it was cut off. */
function largeListingIn(payload: Buffer, { head, truncated }: Response): Source | undefined {
  const format = formatOf(toUtf8(payload.subarray(0, SNIFFED_BYTES), charsetOf(head)).utf8, undefined);
  if (format !== 'xml-listing' && format !== 'address-list') return undefined;
  const end = truncated ? payload.lastIndexOf(format === 'xml-listing' ? '>' : '\n') + 1 : payload.length;
  return { format, ...toUtf8(payload.subarray(0, end), charsetOf(head)), contentHash: hash('sha256', payload) };
}

export function sourceOf(response: Response): Source | Outcome {
  const { visit, head } = response;
  const outcome = (reason: Reason, detail: string): Outcome => ({ visit, reason, detail });

  const status = statusOf(head);
  if (status < 200 || status > 299) {
    const target = redirectOf(head);
    return target
      ? outcome('redirected', normalizeUrl(target, visit.url) ?? target)
      : outcome('http-error', `HTTP ${status}`);
  }
  const type = contentTypeOf(head)
    ?.replace(/[;,].*/s, '')
    .trim()
    .toLowerCase();
  const isImage = visit.purpose === 'image' && type?.startsWith('image/');
  const isReadable = !type || (visit.purpose !== 'image' && (TEXT_FORMATS.has(type) || WORTH_A_LOOK.test(type)));
  if (!isImage && !isReadable) return outcome('unsupported-type', type);
  const mayBeListing = type !== 'text/html' && visit.purpose !== 'image';
  if (response.truncated && !mayBeListing) return outcome('too-large', TOO_LARGE);
  if (visit.purpose === 'image') return outcome('image', type ?? '');

  let payload: Buffer;
  let isArchive: boolean;
  try {
    const limit = mayBeListing ? MAX_LISTING_BYTES : MAX_BODY_BYTES;
    payload = payloadOf(response, limit);
    isArchive = isGzip(payload);
    if (isArchive) payload = payloadOf({ head: 'Content-Encoding: gzip', body: payload }, limit);
  } catch (error) {
    return response.truncated || codeOf(error) === 'ERR_BUFFER_TOO_LARGE'
      ? outcome('too-large', TOO_LARGE)
      : outcome('damaged', messageOf(error));
  }
  if (response.truncated || payload.length > MAX_BODY_BYTES)
    return largeListingIn(payload, response) ?? outcome('too-large', TOO_LARGE);
  const contentHash = hash('sha256', payload);
  if (isPdf(payload)) return { format: 'pdf', utf8: payload, encoding: '', contentHash };
  const { utf8, encoding } = toUtf8(payload, charsetOf(head));
  const format = formatOf(utf8, isArchive ? 'application/gzip' : type);
  return format
    ? { format, utf8, encoding, contentHash }
    : outcome('unsupported-type', type || 'neither HTML nor text');
}
