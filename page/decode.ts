import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';

const GUESSED_FROM = 4096;

function guessEncoding(bytes: Buffer): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 64);
  return detect(bytes.subarray(start, start + GUESSED_FROM)) ?? 'windows-1252';
}

/** Bytes to text by the browser's rule: a byte-order mark, then the HTTP header's charset, then `<meta>`, then a guess. */
export function decodeText(bytes: Buffer, charset?: string): string {
  return decodeBuffer(bytes, {
    transportLayerEncodingLabel: charset,
    defaultEncoding: isUtf8(bytes) ? 'utf-8' : guessEncoding(bytes),
  });
}
