import { anyOf } from './fold.js';
import type { Locale } from './locale.js';
import { DIGITS, parseNumber, SCALE, spanOf, type Match } from './numbers.js';

const DOLLARS = 'USD CAD AUD NZD TWD HKD SGD MXN CLP ARS COP';

/** The currencies that a sign may stand for, the usual one first. A code starts with its country's. */
const SIGNS = new Map(
  Object.entries({
    '$|dollars': DOLLARS,
    '€|euro|euros|欧元': 'EUR',
    '£|￡|英镑': 'GBP',
    '¥|￥': 'CNY JPY',
    元: 'CNY TWD HKD',
    'rmb|yuan|人民币': 'CNY',
    '円|日元': 'JPY',
    'us$|us $|美元': 'USD',
    'c$|ca$|cdn$': 'CAD',
    'a$|au$': 'AUD',
    nz$: 'NZD',
    'nt$|新台币': 'TWD',
    'hk$|港元|港币': 'HKD',
    s$: 'SGD',
    r$: 'BRL',
    '₹': 'INR',
    'rs|rs.': 'INR PKR LKR NPR',
    'kr|kr.': 'SEK NOK DKK ISK',
    '₩|원': 'KRW',
    '₽|руб|руб.|р.': 'RUB',
    '₴|грн': 'UAH',
    '₺|tl': 'TRY',
    '₫|đ': 'VND',
    '฿': 'THB',
    '₪': 'ILS',
    '₱': 'PHP',
    zł: 'PLN',
    kč: 'CZK',
    lei: 'RON',
    лв: 'BGN',
    rp: 'IDR',
    rm: 'MYR',
  }).flatMap(([signs, codes]) => signs.split('|').map((sign) => [sign, codes.split(' ')] as const)),
);
for (const code of [...SIGNS.values()].flat().concat('CHF HUF ZAR AED SAR EGP NGN'.split(' '))) {
  if (code !== 'TRY') SIGNS.set(code.toLowerCase(), [code]);
}

const SIGN = anyOf(SIGNS.keys());
/** Shops set the cents apart, as in `34<sup>99</sup>` and `34€99`. */
const AMOUNT = new RegExp(
  String.raw`(?:(?<![a-z])(?<before>${SIGN}) ?|(?<![a-z\d]|\d[.,]))(?<digits>${DIGITS})` +
    String.raw`(?:(?: ?[.,] ?|\u2009|€\u2009?)(?<cents>\d\d)(?![\d%]|[.,]\d))?(?:[.,][-–])?(?: ?(?<scale>${SCALE}))?` +
    String.raw`(?: ?(?<after>${SIGN})(?![a-z\d]))?`,
  'g',
);

function currencyOf(sign: string | undefined, declared: string, { region }: Locale): string {
  const codes = SIGNS.get(sign ?? '');
  if (!codes || codes.includes(declared)) return declared;
  return codes.find((code) => region && code.startsWith(region.toUpperCase())) ?? codes[0];
}

/** Amounts, with their currencies' codes. Money has two decimals, so 1.234 and 1,234 are both over a thousand. */
export function findAmounts(plain: string, declared: string, locale: Locale): Match[] {
  return [...plain.matchAll(AMOUNT)].map((match) => {
    const { before, digits, cents, scale, after } = match.groups as Record<string, string | undefined>;
    const whole = parseNumber(digits!, scale, (mark) => scale !== undefined && mark === '.');
    const amount = cents && Number.isInteger(whole) ? Number(`${whole}.${cents}`) : whole;
    const sign = (after?.length === 3 ? after : before) ?? after ?? /€/.exec(match[0])?.[0];
    return { ...spanOf(match), normal: String(amount), unit: currencyOf(sign, declared, locale), bare: !sign };
  });
}
