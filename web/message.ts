/** Reading an HTTP response as it was captured. */
import { brotliDecompressSync, constants, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';

/** The most of a body that is fetched, and the most that it may decompress to. */
export const MAX_BODY_BYTES = 16 * 2 ** 20;

export const MAX_HEAD_BYTES = 2 ** 16;

export const statusOf = (head: string): number => Number(/^\S+ +(\d{3})/.exec(head)?.[1] ?? 0);

/** A function that finds one field's first value in a block of HTTP or WARC headers. */
export function headerField(name: string): (head: string) => string | undefined {
  const line = new RegExp(`^${name}[ \\t]*:(.*)`, 'im');
  return (head) => line.exec(head)?.[1].trim();
}

export const contentTypeOf = headerField('content-type');
export const contentEncodingOf = headerField('content-encoding');
export const contentLengthOf = headerField('content-length');
const transferEncodingOf = headerField('transfer-encoding');
const locationOf = headerField('location');
const dateOf = headerField('date');
const retryAfterOf = headerField('retry-after');

export const isChunked = (head: string): boolean => /chunked/i.test(transferEncodingOf(head) ?? '');

/** Every field of a head, with its name in lower case. */
export const fieldsOf = (head: string): [name: string, value: string][] =>
  Array.from(head.matchAll(/^([\w-]+)[ \t]*:(.*)/gm), ([, name, value]) => [name.toLowerCase(), value.trim()]);

export const withoutFields = (head: string, ...names: string[]): string =>
  head.replace(new RegExp(`^(${names.join('|')})[ \\t]*:.*\\r?\\n`, 'gim'), '');

/** Splits an HTTP message or a WARC record at its first empty line. The head keeps its last line end. */
export function splitHead(bytes: Buffer, encoding: 'utf8' | 'latin1'): { head: string; block: Buffer } | undefined {
  for (let end = bytes.indexOf(10) + 1; end > 0; end = bytes.indexOf(10, end) + 1) {
    const next = bytes[end] === 13 ? end + 1 : end;
    if (bytes[next] === 10) return { head: bytes.toString(encoding, 0, end), block: bytes.subarray(next + 1) };
  }
  return undefined;
}

export const charsetOf = (head: string): string | undefined =>
  /charset\s*=\s*["']?([^\s;"']+)/i.exec(contentTypeOf(head) ?? '')?.[1];

/** Where a redirect points, as written. Bytes outside ASCII are escaped as they came, whatever their encoding. */
export function redirectOf(head: string): string | undefined {
  if (![301, 302, 303, 307, 308].includes(statusOf(head))) return undefined;
  return locationOf(head)?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}

/** The milliseconds that a server asks a client to wait; 0 if it does not. */
export function requestedWaitOf(head: string, now: number): number {
  const value = retryAfterOf(head) ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  // A date is by the server's clock, which may be wrong.
  return Math.max(0, Date.parse(value) - (Date.parse(dateOf(head) ?? '') || now)) || 0;
}

function undo(body: Buffer, coding: string, maxOutputLength: number): Buffer {
  // Like a browser, it takes a stream that stops short of its trailer.
  const options = { maxOutputLength, chunkSize: 2 ** 17, finishFlush: constants.Z_SYNC_FLUSH };
  switch (coding) {
    case 'gzip':
    case 'x-gzip':
      // Some archivers decompress a body and keep its header.
      return body[0] === 0x1f ? gunzipSync(body, options) : body;
    case 'deflate':
      return (body[0] & 0x0f) === 8 ? inflateSync(body, options) : inflateRawSync(body, options);
    case 'br':
      return brotliDecompressSync(body, { ...options, finishFlush: constants.BROTLI_OPERATION_FLUSH });
    case 'zstd':
    case 'compress':
      throw new Error(`the body is compressed with ${coding}`);
    default:
      return body;
  }
}

/** The body without its content codings. Throws if it is damaged, with `ERR_BUFFER_TOO_LARGE` if it passes the limit. */
export function payloadOf(
  { head, body }: { readonly head: string; readonly body: Uint8Array },
  limit = MAX_BODY_BYTES,
): Buffer {
  const codings =
    contentEncodingOf(head)
      ?.toLowerCase()
      .split(/\s*,\s*/) ?? [];
  return codings.reduceRight<Buffer>(
    (coded, coding) => undo(coded, coding, limit),
    Buffer.from(body.buffer, body.byteOffset, body.length),
  );
}

/** As `payloadOf`, but a damaged body is given as it is. The stage that reads it will give the outcome. */
export function readablePayloadOf(message: Parameters<typeof payloadOf>[0]): Buffer {
  try {
    return payloadOf(message);
  } catch {
    return Buffer.from(message.body);
  }
}

/** Joins the chunks of a body in HTTP's chunked transfer coding. One that is not chunked after all is given back. */
export function dechunk(body: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; at < body.length;) {
    const start = body.indexOf('\n', at) + 1;
    const size = /^([\da-f]+)\s*(;.*)?\r?\n$/i.exec(body.toString('latin1', at, start))?.[1];
    if (size === undefined) return at === 0 ? body : Buffer.concat(chunks);
    const length = parseInt(size, 16);
    if (length === 0) break;
    chunks.push(body.subarray(start, start + length));
    at = start + length + 2;
  }
  return Buffer.concat(chunks);
}
