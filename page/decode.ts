import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer, getEncoding, type SnifferOptions } from 'encoding-sniffer';

const GUESSED_FROM = 4096;

function guessEncoding(bytes: Buffer): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 64);
  return detect(bytes.subarray(start, start + GUESSED_FROM)) ?? 'windows-1252';
}

/** The browser's rule: a byte-order mark, then the HTTP header's charset, then `<meta>`, then a guess. */
const rule = (bytes: Buffer, charset?: string): SnifferOptions => ({
  transportLayerEncodingLabel: charset,
  defaultEncoding: isUtf8(bytes) ? 'utf-8' : guessEncoding(bytes),
});

export const decodeText = (bytes: Buffer, charset?: string): string => decodeBuffer(bytes, rule(bytes, charset));

/** The same text as valid UTF-8. Most pages are that already, and are not copied. */
export function toUtf8(bytes: Buffer, charset?: string): Buffer {
  const isAlready = isUtf8(bytes) && getEncoding(bytes, rule(bytes, charset)) === 'UTF-8';
  return isAlready ? bytes : Buffer.from(decodeText(bytes, charset));
}
