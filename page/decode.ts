import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';

const GUESSED_FROM = 4096;
const NAMES_ANOTHER_ENCODING = /(charset|encoding)\s*=\s*["']?(?!utf-?8)\w/i;

/** Only the bytes outside ASCII, and what follows them, tell encodings apart. */
function guessEncoding(bytes: Buffer): string {
  const telling = bytes.toString('latin1').match(/[\x80-\xff]+[^\x80-\xff]{0,300}/g)!;
  return detect(Buffer.from(telling.join('').slice(0, GUESSED_FROM), 'latin1')) ?? 'windows-1252';
}

/** Bytes to text by the browser's rule: a byte-order mark, then the HTTP header's charset, then `<meta>`, then a guess. */
export function decodeText(bytes: Buffer, charset?: string): string {
  return decodeBuffer(bytes, {
    transportLayerEncodingLabel: charset,
    defaultEncoding: isUtf8(bytes) ? 'utf-8' : guessEncoding(bytes),
  });
}

/** The same text as valid UTF-8. Most pages are that already and claim nothing else, so they are not even copied. */
export function toUtf8(bytes: Buffer, charset?: string): Buffer {
  const claims = `charset=${charset ?? 'utf-8'} ${bytes.toString('latin1', 0, 1024)}`;
  return isUtf8(bytes) && !NAMES_ANOTHER_ENCODING.test(claims) ? bytes : Buffer.from(decodeText(bytes, charset));
}
