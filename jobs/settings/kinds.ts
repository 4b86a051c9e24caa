/** The kinds of value that settings have. A flag and a settings file both give text, which is read the same way. */
import { bareName, didYouMean } from '../../schemas/suggest.js';

export interface Kind<Value = unknown> {
  /** What stands for the value in help, as `n` does in `--threads <n>`. A switch has none. */
  readonly placeholder?: string;
  /** Completes "It must be". */
  readonly expected: string;
  /** Another way to type it. */
  readonly example?: string;
  /** The names to choose from. */
  readonly names?: readonly string[];
  /** Whether it is a number or a choice, which a program too may give wrongly. */
  readonly isBounded?: boolean;
  /** Whether it is the path of something to read, of something to write, or perhaps of a file. */
  readonly path?: 'read' | 'written' | 'perhaps';
  /** In JSON Schema. */
  readonly schema: object;
  /** Nothing, if the text is no such value. */
  read(this: void, text: string): Value | undefined;
}

/** Why some text is not of a kind, after "must be". */
export const expectation = ({ expected, example, names = [] }: Kind, text: string): string =>
  `${expected}${example ? `, or such as ${example}` : ''}.${didYouMean(text, names)}`;

export const text = (placeholder: string, path?: Kind['path']): Kind<string> => ({
  placeholder,
  path,
  expected: 'text',
  schema: { type: 'string' },
  read: (typed) => typed,
});

export const textOrNumber = (placeholder: string): Kind<string> => ({
  ...text(placeholder),
  schema: { anyOf: [{ type: 'string' }, { type: 'integer' }] },
});

export const FILE = text('file', 'read');

const YES = /^(true|yes|y|on|1|是)$/;
const NO = /^(false|no|n|off|0|否)$/;

export const SWITCH: Kind<boolean> = {
  expected: 'true or false',
  schema: { type: 'boolean' },
  read: (typed) => (YES.test(bareName(typed)) ? true : NO.test(bareName(typed)) ? false : undefined),
};

export const choice = <const Name extends string>(placeholder: string, names: readonly Name[]): Kind<Name> => ({
  placeholder,
  names,
  isBounded: true,
  expected: `one of ${names.join(', ')}`,
  schema: { enum: names },
  read: (typed) => names.find((name) => bareName(name) === bareName(typed)),
});

const DECIMAL = /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,_ ']\d{3})+$/;
/** As 1,500 and 1.500 are, each in one half of the world. */
const PERHAPS_THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/;

function numberIn(typed: string, isWhole: boolean): number {
  const digits = typed.normalize('NFKC').trim();
  // The mark that cannot be told apart: a point in a whole number, or a comma in one that may have a fraction.
  if (PERHAPS_THOUSANDS.test(digits) && digits.includes(isWhole ? '.' : ',')) return NaN;
  const plain = GROUPED.test(digits) ? digits.replace(/\D/g, '') : digits.replace(',', '.');
  return DECIMAL.test(plain) ? Number(plain) : NaN;
}

function ranged(
  noun: string,
  least: number,
  most: number,
  read: (typed: string) => number,
): Omit<Kind<number>, 'schema'> {
  return {
    isBounded: true,
    expected: `${noun} ${most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`}`,
    read: (typed) => [read(typed)].find((value) => value >= least && value <= most && Number.isFinite(value)),
  };
}

const rangeSchema = (type: string, minimum: number, maximum: number): object =>
  maximum === Infinity ? { type, minimum } : { type, minimum, maximum };

export const whole = (least: number, most = Infinity): Kind<number> => ({
  placeholder: 'n',
  schema: rangeSchema('integer', least, most),
  ...ranged('a whole number', least, most, (typed) => [numberIn(typed, true)].find(Number.isInteger) ?? NaN),
});

export const decimal = (placeholder: string, least: number, most = Infinity): Kind<number> => ({
  placeholder,
  schema: rangeSchema('number', least, most),
  ...ranged('a number', least, most, (typed) => numberIn(typed, false)),
});

type Units = Readonly<Record<string, number>>;

function measureIn(typed: string, units: Units): number {
  const plain = typed.normalize('NFKC').toLowerCase().trim();
  const [unit = ''] = /(?<!\p{L})\p{L}+$/u.exec(plain) ?? [];
  return numberIn(plain.slice(0, plain.length - unit.length), false) * units[unit];
}

function measureSchema(number: object, units: Units): object {
  const spellings = Object.keys(units).flatMap((unit) => (unit ? [unit, unit.toUpperCase()] : []));
  const pattern = `^[0-9.]+ ?(${[...new Set(spellings)].join('|').replaceAll('IB', 'iB')})$`;
  return { anyOf: [number, { type: 'string', pattern }] };
}

const TIMES: Units = {
  '': 1,
  ms: 0.001,
  s: 1,
  m: 60,
  min: 60,
  h: 3600,
  d: 86_400,
  秒: 1,
  分钟: 60,
  小时: 3600,
  天: 86_400,
};

export const seconds = (least: number, most = Infinity): Kind<number> => ({
  placeholder: 'seconds',
  example: '500ms, 30m, 2h or 1d',
  schema: measureSchema(rangeSchema('number', least, most), TIMES),
  ...ranged('a number of seconds', least, most, (typed) => measureIn(typed, TIMES)),
});

const SIZES: Units = Object.fromEntries(
  ['', 'k', 'm', 'g', 't'].flatMap((prefix, power) => [
    [prefix, 1000 ** power],
    [`${prefix}b`, 1000 ** power],
    [`${prefix}ib`, 1024 ** power],
  ]),
);

export const SIZE: Kind<number> = {
  placeholder: 'size',
  example: '500MB or 2GB',
  schema: measureSchema(rangeSchema('integer', 1, Infinity), SIZES),
  ...ranged('a whole number of bytes', 1, Infinity, (typed) => Math.ceil(measureIn(typed, SIZES))),
};
