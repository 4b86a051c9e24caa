/** Numbers as pages write them. Every pattern here is for plain text: see `plainOf`. */

/** Where a value lies in a text, and what it is. */
export interface Match {
  readonly start: number;
  readonly end: number;
  readonly normal: string;
  readonly unit: string;
  /** It is only a number: nothing in it says that it is an amount, a measure or a year. */
  readonly bare: boolean;
}

const GROUPED = String.raw`\d{1,3}(?:(?:,\d{2}){1,3},\d{3}|(?:[,.'’ ]\d{3}){1,6})(?!\d)`;
export const DIGITS = String.raw`(?:${GROUPED}|\d{1,18}(?!\d))(?:[.,]\d{1,12}(?!\d))?`;

const SCALES: Readonly<Record<string, number>> = {
  万亿: 1e12,
  亿: 1e8,
  千万: 1e7,
  百万: 1e6,
  万: 1e4,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
};
export const SCALE = Object.keys(SCALES).join('|');

/** `isDecimal` settles the one doubtful form: a single mark with three digits after it. */
export function parseNumber(digits: string, scale: string | undefined, isDecimal: (mark: string) => boolean): number {
  const [, whole, mark, last] = /^(.*)([.,])(\d+)$/.exec(digits) ?? [];
  const isFraction =
    mark !== undefined &&
    !whole.includes(mark) &&
    (last.length !== 3 || !/^[1-9]\d{0,2}$/.test(whole) || isDecimal(mark));
  const number = isFraction ? `${whole.replace(/\D/g, '')}.${last}` : digits.replace(/\D/g, '');
  return scale ? Number((Number(number) * SCALES[scale]).toPrecision(15)) : Number(number);
}

export const spanOf = (match: RegExpExecArray): Pick<Match, 'start' | 'end'> => ({
  start: match.index,
  end: match.index + match[0].length,
});
