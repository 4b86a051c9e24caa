/** Numbers with units, converted into the unit that the user declared. */
import { remembered } from '../../schemas/remembered.js';
import { anyOf, plainOf } from './fold.js';
import type { Locale } from './locale.js';
import { DIGITS, parseNumber, SCALE, spanOf, type Match } from './numbers.js';

/** By dimension: each unit's size, and its spellings. The three-letter codes are UN/CEFACT's, which schema.org uses. */
const DIMENSIONS: Readonly<Record<string, readonly (readonly [number, string])[]>> = {
  length: [
    [0.001, 'mm|millimetre|millimeter|毫米|mmt'],
    [0.01, 'cm|centimetre|centimeter|厘米|公分|cmt'],
    [1, 'm|metre|meter|米|公尺|mtr'],
    [1000, 'km|kilometre|kilometer|千米|公里|kmt'],
    [0.0254, 'in|inch|inches|"|″|英寸|inh'],
    [0.3048, "ft|foot|feet|'|′|英尺|fot"],
    [0.9144, 'yd|yard'],
    [1609.344, 'mi|mile|英里'],
    [1852, 'nmi|nautical mile|海里'],
  ],
  mass: [
    [1e-6, 'mg|milligram|毫克'],
    [0.001, 'g|gram|克|grm'],
    [0.5, '斤'],
    [1, 'kg|kilogram|kilo|千克|公斤|kgm'],
    [1000, 't|tonne|ton|metric ton|吨|公吨|tne'],
    [1016.0469088, 'long ton'],
    [907.18474, 'short ton'],
    [0.028349523125, 'oz|ounce|盎司|onz'],
    [0.45359237, 'lb|lbs|pound|磅|lbr'],
  ],
  area: [
    [1, 'm2|m²|㎡|sqm|sq m|square metre|square meter|平方米|平米|mtk'],
    [1e6, 'km2|km²|square kilometre|square kilometer|平方公里|平方千米'],
    [0.09290304, 'ft2|ft²|sqft|sq ft|square feet|平方英尺'],
    [1e4, 'ha|hectare|公顷'],
    [4046.8564224, 'acre|英亩'],
    [1e4 / 15, '亩'],
  ],
  volume: [
    [0.001, 'ml|millilitre|milliliter|cc|毫升|mlt'],
    [1, 'l|litre|liter|升|ltr'],
    [1000, 'm3|m³|cubic metre|cubic meter|立方米|mtq'],
  ],
  power: [
    [1, 'w|watt|瓦'],
    [1000, 'kw|kilowatt|千瓦|kwt'],
    [1e6, 'mw|megawatt|兆瓦'],
    [745.699872, 'hp|bhp|horsepower'],
    [735.49875, '马力'],
  ],
  speed: [
    [1, 'km/h|kph|公里/小时|千米/小时|kmh'],
    [3.6, 'm/s|米/秒'],
    [1.609344, 'mph'],
    [1.852, 'kn|kt|kts|knot|节|knt'],
  ],
  time: [
    [1, 's|sec|second|秒'],
    [60, 'min|mins|minute|分钟'],
    [3600, 'h|hr|hrs|hour|小时'],
    [86400, 'day|天'],
  ],
  data: [
    [1, 'mb|megabyte'],
    [1e3, 'gb|gigabyte'],
    [1e6, 'tb|terabyte'],
  ],
  pages: [[1, 'page|pp|页']],
  share: [[1, '%|percent']],
};

interface Unit {
  readonly dimension: string;
  readonly size: number;
}

const UNITS = new Map<string, Unit>(
  Object.entries(DIMENSIONS).flatMap(([dimension, units]) =>
    units.flatMap(([size, spellings]) =>
      spellings
        .split('|')
        .flatMap((spelling) => (/[a-z]{3}$/.test(spelling) ? [spelling, `${spelling}s`] : spelling))
        .map((spelling) => [spelling, { dimension, size }] as const),
    ),
  ),
);

/** A unit that is not listed, such as TEU, measures something of its own. */
export const unitOf = (spelling: string): Unit =>
  UNITS.get(plainOf(spelling)) ?? { dimension: plainOf(spelling), size: 1 };

const patternFor = remembered((declared: string): RegExp => {
  const units = anyOf(declared ? [...UNITS.keys(), plainOf(declared)] : UNITS.keys());
  // "In" before a word or a year is no inch.
  const unit = String.raw`[ -]?(?!in (?!x )[a-z\d])(?<unit>${units})(?![a-z²³])`;
  const inches = String.raw`(?<=ft|feet|['′]) ?(?<inches>\d\d?(?:\.\d+)?) ?(?:inches|in\b|["″])`;
  const number = String.raw`(?<minus>(?<![^\s(:])[-−])?(?<![a-z\d]|\d[.,])(?<digits>${DIGITS})(?: ?(?<scale>${SCALE}))?`;
  return new RegExp(`${number}(?:${unit}(?:${inches})?)?`, 'g');
});

/** `implied` is the unit of bare numbers, where a label such as "Length (ft)" gives one. */
export function findMeasures(plain: string, declared: string, locale: Locale, implied?: string): Match[] {
  const wanted = unitOf(declared);
  const otherwise = implied && UNITS.has(implied) ? implied : declared;
  return [...plain.matchAll(patternFor(declared))].flatMap((match) => {
    const { minus, digits, scale, unit, inches = '0' } = match.groups as Record<string, string | undefined>;
    const given = declared ? unitOf(unit ?? otherwise) : wanted;
    if (given.dimension !== wanted.dimension) return [];
    const written = parseNumber(digits!, scale, (mark) => (mark === ',') === locale.decimalComma) + Number(inches) / 12;
    // A conversion is given no more figures than it had, or 1,312 ft would contradict 399.9 m.
    const figures = given.size === wanted.size && inches === '0' ? 15 : Math.max(4, digits!.replace(/\D/g, '').length);
    const number = Number((((minus ? -written : written) * given.size) / wanted.size).toPrecision(figures));
    return { ...spanOf(match), normal: String(number), unit: declared, bare: !unit || !declared };
  });
}
