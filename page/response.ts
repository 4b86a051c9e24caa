import { hash } from 'node:crypto';
import { codeOf, messageOf } from '../schemas/errors.js';
import { isOutcome, type Cleaned, type Outcome, type Reason, type Response } from '../schemas/topics.js';
import { charsetOf, contentTypeOf, MAX_BODY_BYTES, payloadOf, redirectOf, statusOf } from '../web/message.js';
import { normalizeUrl } from '../web/url.js';
import { toUtf8 } from './decode.js';
import { readHtml, readPlainText } from './read.js';

/** A response's content, ready to be read. */
export interface Source {
  readonly format: 'html' | 'plain';
  readonly utf8: Buffer;
  readonly contentHash: string;
}

const TOO_LARGE = `over ${MAX_BODY_BYTES / 2 ** 20} MB`;
const FORMATS = new Map<string, Source['format']>([
  ['text/html', 'html'],
  ['application/xhtml+xml', 'html'],
  ['text/plain', 'plain'],
]);

// eslint-disable-next-line no-control-regex
const CONTROL = /[\x01-\x08\x0e-\x1a]/g;
/** A twelfth of compressed data is control characters. Text may have a stray few, or be padded with zeros. */
const BINARY_SHARE = 0.03;

/** The format of content that states no type. */
function sniff(utf8: Buffer): Source['format'] | undefined {
  const start = utf8.toString('utf8', 0, 4096);
  if (start.startsWith('%PDF-') || (start.match(CONTROL)?.length ?? 0) > start.length * BINARY_SHARE) return undefined;
  return /<(!doctype html|html|head|body|title|meta|h[1-6]|p|a|b|br|div|span|table|ul|li|img|font|pre|script|center)[\s/>]/i.test(
    start,
  )
    ? 'html'
    : 'plain';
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
  const type = contentTypeOf(head)?.split(/[;,]/)[0].trim().toLowerCase();
  if (type && !FORMATS.has(type)) return outcome('unsupported-type', type);
  if (response.truncated) return outcome('too-large', TOO_LARGE);

  let payload: Buffer;
  try {
    payload = payloadOf(response);
  } catch (error) {
    return codeOf(error) === 'ERR_BUFFER_TOO_LARGE'
      ? outcome('too-large', TOO_LARGE)
      : outcome('damaged', messageOf(error));
  }
  const utf8 = toUtf8(payload, charsetOf(head));
  const format = type ? FORMATS.get(type) : sniff(utf8);
  return format
    ? { format, utf8, contentHash: hash('sha256', payload) }
    : outcome('unsupported-type', 'neither HTML nor text');
}

export function readSource({ format, utf8, contentHash }: Source, visit: Response['visit']): Cleaned {
  return {
    visit,
    contentHash,
    page: format === 'html' ? readHtml(utf8, visit.url) : readPlainText(utf8.toString(), visit.url),
  };
}

/** The page in a response, or why there is none. */
export function readResponse(response: Response): Cleaned | Outcome {
  const source = sourceOf(response);
  return isOutcome(source) ? source : readSource(source, response.visit);
}
