/** A visit as the pieces of a WARC 1.1 record, and a record as a visit. */
import { randomUUID } from 'node:crypto';
import { isOutcome, PURPOSES, REASONS, type Fetched, type Visit } from '../schemas/topics.js';
import { contentTypeOf, dechunk, headerField, isChunked, splitHead } from '../web/message.js';
import { isCrawlable, normalizeUrl, postAddress, requestId, splitPost } from '../web/url.js';

export { contentLengthOf, splitHead } from '../web/message.js';

export interface WarcRecord {
  readonly head: string;
  readonly block: Buffer;
}

const CAPTURE_VERSION = 1;

const RECORD_END = Buffer.from('\r\n\r\n');
const WARC_FIELDS = 'application/warc-fields';

const typeOf = headerField('warc-type');
const targetOf = headerField('warc-target-uri');
const dateOf = headerField('warc-date');
const truncationOf = headerField('warc-truncated');
const depthOf = headerField('dowser-depth');
const purposeOf = headerField('dowser-purpose');
const formOf = headerField('dowser-form');
const outcomeOf = headerField('dowser-outcome');
const detailOf = headerField('dowser-detail');

function format(type: string, at: number, fields: string, contentType: string, ...block: Uint8Array[]): Uint8Array[] {
  const length = block.reduce((sum, part) => sum + part.length, 0);
  const head =
    `WARC/1.1\r\nWARC-Type: ${type}\r\nWARC-Record-ID: <urn:uuid:${randomUUID()}>\r\n` +
    `WARC-Date: ${new Date(at).toISOString()}\r\n${fields}Content-Type: ${contentType}\r\nContent-Length: ${length}\r\n\r\n`;
  return [Buffer.from(head), ...block, RECORD_END];
}

/** The record that opens each file of a capture. */
export function formatInfo(): Uint8Array[] {
  const fields = `software: Dowser\r\nformat: WARC File Format 1.1\r\ndowser-capture-version: ${CAPTURE_VERSION}\r\n`;
  return format('warcinfo', Date.now(), '', WARC_FIELDS, Buffer.from(fields));
}

/**
 * A response is a `response` record, or a `conversion` if the browser built it. A visit that got none, or was told that
 * nothing has changed, is a `metadata` record that says so.
 */
export function formatRecord(fetched: Fetched): Uint8Array[] {
  const { depth, purpose, fetchedAt } = fetched.visit;
  const [url, form] = splitPost(fetched.visit.url);
  const posted = form === undefined ? '' : `Dowser-Form: ${form}\r\n`;
  const fields = `WARC-Target-URI: ${url}\r\nDowser-Purpose: ${purpose}\r\nDowser-Depth: ${depth}\r\n${posted}`;
  if (isOutcome(fetched)) {
    const block = `dowser-outcome: ${fetched.reason}\r\ndowser-detail: ${fetched.detail.replace(/\s+/g, ' ')}\r\n`;
    return format('metadata', fetchedAt, fields, WARC_FIELDS, Buffer.from(block));
  }
  const { head, body, truncated } = fetched;
  // The body is no longer chunked, and a reader that saw the header would try to join its chunks.
  const stored = Buffer.from(`${head.replace(/^(?=transfer-encoding[ \t]*:)/gim, 'X-Crawler-')}\r\n`, 'latin1');
  const allFields = truncated ? `${fields}WARC-Truncated: length\r\n` : fields;
  return format(
    purpose === 'render' ? 'conversion' : 'response',
    fetchedAt,
    allFields,
    'application/http; msgtype=response',
    stored,
    body,
  );
}

/** The visit in a record by any writer, or nothing for the other kinds of record. */
export function parseRecord({ head, block }: WarcRecord, position: number): Fetched | undefined {
  const purpose = PURPOSES.find((known) => known === purposeOf(head));
  const written = targetOf(head)?.replace(/^<|>$/g, '') ?? '';
  // Our own records keep their spelling, and so their ids, whatever a later release takes out of addresses.
  const target = purpose && URL.parse(written)?.href === written ? written.split('#')[0] : normalizeUrl(written);
  // A saved file may have been copied into a capture, though nothing ever fetches one.
  if (!target || !(isCrawlable(target) || (purpose && target.startsWith('file:')))) return undefined;
  const form = formOf(head);
  const url = form === undefined ? target : postAddress(target, form);
  const visit: Visit = {
    id: requestId(url),
    url,
    purpose: purpose ?? (url.endsWith('/robots.txt') ? 'robots' : 'page'),
    fetchedAt: Date.parse(dateOf(head) ?? '') || 0,
    depth: Number(depthOf(head)) || 0,
    position,
  };
  const truncated = truncationOf(head) !== undefined && purpose !== undefined;
  const type = typeOf(head)?.toLowerCase();
  switch (type === 'conversion' && purpose === 'render' ? 'response' : type) {
    case 'response': {
      const http = splitHead(block, 'latin1') ?? { head: block.toString('latin1'), block: Buffer.alloc(0) };
      const body = isChunked(http.head) ? dechunk(http.block) : http.block;
      return { visit, head: http.head, body, truncated };
    }
    case 'resource':
      return {
        visit,
        head: `HTTP/1.1 200 OK\r\nContent-Type: ${contentTypeOf(head) ?? ''}\r\n`,
        body: block,
        truncated,
      };
    case 'metadata': {
      const fields = block.toString();
      const reason = REASONS.find((known) => known === outcomeOf(fields));
      return reason && { visit, reason, detail: detailOf(fields) ?? '' };
    }
    default:
      return undefined;
  }
}
