import { isAscii, isUtf8 } from 'node:buffer';
import { labelToName } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import { gb_18030 } from 'chardet/lib/encoding/mbcs.js';
import { decodeBuffer } from 'encoding-sniffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';

const GUESSED_FROM = 4096;
/** The standard looks for `<meta>` in 1 kB, and browsers start again if they meet one later. */
const DECLARED_WITHIN = 16_384;
const SNIFFED_AT_ONCE = 256;
const NAMES_ANOTHER_ENCODING = /(charset|encoding)\s*=\s*["']?(?!utf-?8)\w/i;
const CHARSET = /<meta[^<>]*charset\s*=\s*["']?([^"'<>;]{1,30})/i;
/** Answers that name no way to read text. The first stands for "nothing is declared". */
const NO_ENCODING = ['x-user-defined', 'replacement'];
/** Bytes beyond a character's first. Text in another encoding that has this many is next to never valid UTF-8. */
const PROOF_OF_UTF8 = 6;
/** Below this, chardet has seen too little to prefer one encoding. */
const CONFIDENT = 60;
const CERTAIN = 100;
/** A page can name its encoding only by one of these words, or by how its first bytes are written. */
const MAY_DECLARE = /^[\0\xef\xfe\xff]|^<\0|charset|encoding/i;

/** The encoding that is meant by a label such as `gb-2312`, `iso8859_2` or `cp936`. */
function respelt(label = ''): string | null {
  // A label that is spelt rightly was passed over for its place, such as in a comment.
  if (labelToName(label)) return null;
  const bare = label.toLowerCase().replace(/[^a-z\d]/g, '');
  return labelToName(
    bare
      .replace(/^(x?gb.*|(cp|ms)936|euccn)$/, 'gb18030')
      .replace(/^(cp|ms)950$/, 'big5')
      .replace(/^win(dows)?(?=\d)/, 'windows-'),
  );
}

/** Only the bytes outside ASCII, and what follows them, tell encodings apart. */
function tellingPartOf(bytes: Buffer): string {
  let telling = '';
  for (const [piece] of bytes.toString('latin1').matchAll(/[\x80-\xff]+[^\x80-\xff]{0,300}/g))
    if ((telling += piece).length >= GUESSED_FROM) break;
  return telling.slice(0, GUESSED_FROM);
}

/** No encoding comes before this one when chardet is sure of it, and to try them all takes ten times as long. */
function isSurelyGb(sample: Buffer): boolean {
  const input = { rawInput: sample, rawLen: sample.length, inputBytes: sample, inputLen: sample.length };
  return new gb_18030().match({ ...input, byteStats: [], c1Bytes: false })?.confidence === CERTAIN;
}

function guessEncoding(bytes: Buffer): string {
  const telling = tellingPartOf(bytes);
  const sample = Buffer.from(telling, 'latin1');
  if (isSurelyGb(sample)) return 'GB18030';
  const guesses = analyse(sample);
  const [best] = guesses;
  // Chinese often scores the same as Japanese and Korean, whose bytes it shares. Western text has no long runs of them.
  const least = best.confidence < CONFIDENT && /[\x80-\xff]{4}/.test(telling) ? 1 : best.confidence;
  const [gb, big5] = ['GB18030', 'Big5'].map((wanted) => guesses.find(({ name }) => name === wanted)?.confidence ?? 0);
  return Math.max(gb, big5) < Math.max(1, least) ? best.name : gb >= big5 ? 'GB18030' : 'Big5';
}

/** The sniffer would read on to its limit, though nothing after the first `<meta>` can change its answer. */
function declaredIn(bytes: Buffer, charset: string | undefined): string {
  const sniffer = new Sniffer({
    transportLayerEncodingLabel: charset,
    defaultEncoding: NO_ENCODING[0],
    maxBytes: Infinity,
  });
  for (let at = 0; at < Math.min(bytes.length, DECLARED_WITHIN); at += SNIFFED_AT_ONCE) {
    sniffer.write(bytes.subarray(at, at + SNIFFED_AT_ONCE));
    if (sniffer.resultType <= ResultType.META_TAG) break;
  }
  return sniffer.encoding;
}

/**
 * The browser's rule: a byte-order mark, then the HTTP header's charset, then `<meta>`, then a guess. But a page that
 * was saved as UTF-8 keeps its old `<meta>`, so what is plainly UTF-8 is taken for it.
 */
export function encodingOf(bytes: Buffer, charset?: string): string {
  const mayBeUtf8 = isUtf8(bytes);
  if (mayBeUtf8 && !isAscii(bytes) && bytes.length - bytes.toString().length >= PROOF_OF_UTF8) return 'UTF-8';
  const start = bytes.toString('latin1', 0, DECLARED_WITHIN);
  const declared = charset || MAY_DECLARE.test(start) ? declaredIn(bytes, charset) : NO_ENCODING[0];
  if (!NO_ENCODING.includes(declared)) return declared;
  if (mayBeUtf8) return 'UTF-8';
  const labels = [charset, CHARSET.exec(start)?.[1]];
  const meant = labels.map(respelt).find((encoding) => encoding && ![...NO_ENCODING, 'UTF-8'].includes(encoding));
  return meant ?? guessEncoding(bytes);
}

/** Only a byte-order mark overrules the encoding, so no more than that is looked at again. */
const decode = (bytes: Buffer, encoding: string): string =>
  decodeBuffer(bytes, { userEncoding: encoding, maxBytes: 4 });

export const decodeText = (bytes: Buffer, charset?: string): string => decode(bytes, encodingOf(bytes, charset));

/** The same text as valid UTF-8. Most pages are that already and claim nothing else, so they are not even copied. */
export function toUtf8(bytes: Buffer, charset?: string): { utf8: Buffer; encoding: string } {
  const claims = `charset=${charset ?? 'utf-8'} ${bytes.toString('latin1', 0, 1024)}`;
  if (isUtf8(bytes) && !NAMES_ANOTHER_ENCODING.test(claims)) return { utf8: bytes, encoding: 'UTF-8' };
  const encoding = encodingOf(bytes, charset);
  // ASCII reads the same in all but UTF-16 and ISO-2022.
  const isUnchanged = encoding === 'UTF-8' ? isUtf8(bytes) : isAscii(bytes) && !/^(UTF|ISO-2022)/.test(encoding);
  return { utf8: isUnchanged ? bytes : Buffer.from(decode(bytes, encoding)), encoding };
}
