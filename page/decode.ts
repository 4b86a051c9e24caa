import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';

const GUESSED_FROM = 4096;
/** The standard looks for `<meta>` in 1 kB, and browsers start again if they meet one later. */
const DECLARED_WITHIN = 16_384;
const NAMES_ANOTHER_ENCODING = /(charset|encoding)\s*=\s*["']?(?!utf-?8)\w/i;
/** Answers that name no way to read text. The first stands for "nothing is declared". */
const NO_ENCODING = ['x-user-defined', 'replacement'];

function guessEncoding(bytes: Buffer): string {
  if (isUtf8(bytes)) return 'UTF-8';
  // Only the bytes outside ASCII, and what follows them, tell encodings apart.
  const telling = bytes.toString('latin1').match(/[\x80-\xff]+[^\x80-\xff]{0,300}/g)!;
  const guesses = analyse(Buffer.from(telling.join('').slice(0, GUESSED_FROM), 'latin1'));
  // GB, EUC-JP and EUC-KR share their byte ranges, so Chinese often scores the same in all three.
  const best = guesses.filter(({ confidence }) => confidence === guesses[0].confidence).map(({ name }) => name);
  return best.includes('GB18030') ? 'GB18030' : (best[0] ?? 'windows-1252');
}

/** The browser's rule: a byte-order mark, then the HTTP header's charset, then `<meta>`, then a guess. */
export function encodingOf(bytes: Buffer, charset?: string): string {
  const declared = getEncoding(bytes, {
    transportLayerEncodingLabel: charset,
    defaultEncoding: NO_ENCODING[0],
    maxBytes: DECLARED_WITHIN,
  });
  return NO_ENCODING.includes(declared) ? guessEncoding(bytes) : declared;
}

const decode = (bytes: Buffer, encoding: string): string => decodeBuffer(bytes, { userEncoding: encoding });

export const decodeText = (bytes: Buffer, charset?: string): string => decode(bytes, encodingOf(bytes, charset));

/** The same text as valid UTF-8. Most pages are that already and claim nothing else, so they are not even copied. */
export function toUtf8(bytes: Buffer, charset?: string): { utf8: Buffer; encoding: string } {
  const claims = `charset=${charset ?? 'utf-8'} ${bytes.toString('latin1', 0, 1024)}`;
  if (isUtf8(bytes) && !NAMES_ANOTHER_ENCODING.test(claims)) return { utf8: bytes, encoding: 'UTF-8' };
  const encoding = encodingOf(bytes, charset);
  return { utf8: Buffer.from(decode(bytes, encoding)), encoding };
}
