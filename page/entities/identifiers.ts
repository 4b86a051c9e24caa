import type { IdentifierFormat } from '../../schemas/entity-types.js';
import { spanOf, type Match } from './numbers.js';

const weightedSum = (code: string, weightAt: (fromEnd: number) => number): number =>
  [...code].reduce((sum, sign, at) => sum + (sign === 'X' ? 10 : Number(sign)) * weightAt(code.length - 1 - at), 0);

const gtinSum = (code: string): number => weightedSum(code, (fromEnd) => (fromEnd % 2 ? 3 : 1));
const passesModulo11 = (code: string): boolean => weightedSum(code, (fromEnd) => fromEnd + 1) % 11 === 0;

function isbn13(code: string): string | undefined {
  if (code.length === 13) return gtinSum(code) % 10 === 0 ? code : undefined;
  const stem = `978${code.slice(0, 9)}`;
  return passesModulo11(code) ? `${stem}${(10 - (gtinSum(`${stem}0`) % 10)) % 10}` : undefined;
}

interface Format {
  readonly pattern: RegExp;
  /** The standard form of its letters and digits, if their check digit is right. */
  readonly check: (code: string) => string | undefined;
  /** Whether it could hardly be anything else, even with no label. */
  readonly isTelling?: (code: string) => boolean;
}

const FORMATS: Readonly<Record<IdentifierFormat | 'any', Format>> = {
  isbn: {
    pattern: /(?<!\d)(?:97[89](?:[-‐–\s]?\d){10}|(?!97[89]\d{10})\d(?:[-‐–]?\d){8}[-‐–]?[\dx])(?![\da-z])/g,
    check: isbn13,
    isTelling: (code) => code.length === 13,
  },
  issn: {
    pattern: /(?<![\d-])\d{4}-?\d{3}[\dx](?![\da-z-])/g,
    check: (code) => (passesModulo11(code) ? code : undefined),
  },
  gtin: {
    pattern: /(?<![\da-z])(?:\d{12,14}|\d{8})(?![\da-z])/g,
    check: (code) => (gtinSum(code) % 10 === 0 ? code.replace(/^0+/, '').padStart(13, '0') : undefined),
  },
  doi: { pattern: /(?<![\d.])10\.\d{4,9}\/[^\s"<>，。]{0,200}[a-z\d]/g, check: (code) => code, isTelling: () => true },
  imo: {
    pattern: /(?<!\d)\d{7}(?![\da-z])/g,
    check: (code) => (weightedSum(code, (fromEnd) => (fromEnd ? fromEnd + 1 : -1)) % 10 === 0 ? code : undefined),
  },
  any: {
    pattern: /(?<![a-z\d])[a-z\d]{1,40}(?:[-./_][a-z\d]{1,40}){0,8}(?![a-z\d])/g,
    check: (code) => (code.length >= 3 && /\d/.test(code) ? code : undefined),
  },
};

export const bareCode = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toUpperCase();

export function findIdentifiers(plain: string, format: IdentifierFormat | undefined): Match[] {
  const { pattern, check, isTelling } = FORMATS[format ?? 'any'];
  return [...plain.matchAll(pattern)].flatMap((match) => {
    const code = format === 'doi' ? match[0].toUpperCase() : bareCode(match[0]);
    const normal = check(code);
    return normal ? { ...spanOf(match), normal, unit: '', bare: !isTelling?.(code) } : [];
  });
}
