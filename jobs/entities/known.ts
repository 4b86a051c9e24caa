/** The entities that a user knows already: written into the entity file, or in a table beside it. */
import { fold } from '../../page/entities/fold.js';
import type { Locale } from '../../page/entities/locale.js';
import { readValue } from '../../page/entities/values.js';
import type { AttributeType, KnownEntity, Reading } from '../../schemas/entity-types.js';
import { DowserError } from '../../schemas/errors.js';
import { readTableFile, rowsIn } from '../input/table.js';
import { noAttribute } from './declarations.js';

/** A known value only counts where a page has it, so 1.234 and 01/02/2024 are read both ways and the page decides. */
const BOTH_WAYS: readonly Locale[] = [
  { region: '', decimalComma: false, order: 'mdy' },
  { region: '', decimalComma: true, order: 'dmy' },
];
const NO_VALUE = /^([^\p{L}\p{N}]*|#[a-z\d/]+[!?]|#?n\/?a|nan|null|none|unknown|无|未知|不详)$/iu;
/** A comma parts two names only if each has several words: "Austen, Jane" is one. */
const LIST_MARK = /\s*(?:[;；|、，\n]|\s(?:and|&|\/)\s|(?<=\S \S+),(?= ?\S+ \S)|(?<=[\u3400-\u9fff])[,/])\s*/;

const EXPONENT = /^\d([.,]\d+)?e[+-]\d\d?$/i;
const SHORT_YEAR = /(?<=^(\d\d?[-/. ])?\w{1,3}[-/. ])\d\d$/;

/** Spreadsheets drop a code's leading zeros, add ".0" to it, shorten a year, and write a number with an exponent. */
function spellingsOf({ kind, format }: AttributeType, text: string): string[] {
  if (format) return ['', '0', '00'].map((zeros) => zeros + text.replace(/^(\d+)[.,]0+$/, '$1'));
  if (kind === 'date') return ['20', '19'].map((century) => text.replace(SHORT_YEAR, `${century}$&`));
  return kind !== 'text' && EXPONENT.test(text) ? [Number(text.replace(',', '.')).toFixed(6)] : [text];
}

function faultOf({ kind, format, unit }: AttributeType): string {
  if (format) return `is no valid ${format.toUpperCase()}. Check its digits`;
  if (kind === 'date') return 'is no date. Write it as 2024-02-01';
  if (kind === 'number') return `cannot be read as a number${unit ? ` in ${unit}` : ''}`;
  return kind === 'money' ? 'is no amount' : 'is too long to be one';
}

function readingsOf(attribute: AttributeType, text: string, place: string): Reading[] {
  const refusal = (fault: string): DowserError =>
    new DowserError(`${place}: the ${attribute.name} "${text.slice(0, 80)}" ${fault}.`);
  if (attribute.kind === 'identifier' && EXPONENT.test(text)) {
    throw refusal('was rounded by a spreadsheet. Format the column as text, and enter it again');
  }
  if (attribute.kind === 'date' && /^\d{5}$/.test(text))
    throw refusal("is a spreadsheet's count of days. Format the column as dates, and save it again");
  const readings = spellingsOf(attribute, text).flatMap((spelling) =>
    BOTH_WAYS.flatMap((locale) => readValue(attribute, spelling, locale) ?? []),
  );
  if (readings.length === 0) throw refusal(faultOf(attribute));
  return readings.filter(({ normal }, at) => readings.findIndex((other) => other.normal === normal) === at);
}

/** A column goes by an attribute's name, or by any of its labels, with perhaps a unit in brackets. */
function attributeNamed(column: string, attributes: readonly AttributeType[]): AttributeType | undefined {
  const words = fold(column.replace(/[(（].*/, ''));
  return (
    attributes.find(({ name }) => fold(name) === words) ??
    attributes.find(({ labels }) => labels.some((label) => fold(label) === words))
  );
}

function entityOf(
  cells: Readonly<Record<string, unknown>>,
  attributes: readonly AttributeType[],
  place: string,
): KnownEntity {
  const entity = new Map<string, Reading[]>();
  for (const [column, cell] of Object.entries(cells)) {
    const attribute = attributeNamed(column, attributes);
    if (!attribute) continue;
    const unit = attribute.kind === 'number' ? /[(（](.+)[)）]/.exec(column)?.[1] : undefined;
    for (const value of [cell ?? []].flat()) {
      if (typeof value !== 'string' && typeof value !== 'number')
        throw new DowserError(`${place}: the ${column} should be a value, or a list of them.`);
      const written = String(value).trim();
      const texts = (attribute.many ? written.split(LIST_MARK) : [written]).filter((text) => !NO_VALUE.test(text));
      const readings = texts.flatMap((text) =>
        readingsOf(attribute, unit && /\d$/.test(text) ? `${text} ${unit}` : text, place),
      );
      if (readings.length > 0) entity.set(attribute.name, [...(entity.get(attribute.name) ?? []), ...readings]);
    }
  }
  return Object.fromEntries(entity);
}

const namesOf = (attributes: readonly AttributeType[]): string => attributes.map(({ name }) => name).join(', ');

/** Columns that are no attribute's are passed over, as a table is often kept for other uses too. */
export async function knownInTable(
  path: string,
  attributes: readonly AttributeType[],
  place: string,
): Promise<KnownEntity[]> {
  const rows = await rowsIn(await readTableFile(path, place), (headings) =>
    headings.map((heading) => attributeNamed(heading, attributes) && heading),
  );
  const known = rows
    ?.map(({ cells, place }) => entityOf(cells, attributes, place))
    .filter((entity) => Object.keys(entity).length > 0);
  if (!known || (known.length === 0 && rows!.length > 0))
    throw new DowserError(
      `${path} has no header row that names one of the attributes: ${namesOf(attributes)}. If it has, save it as UTF-8.`,
    );
  return known;
}

export function knownInline(given: unknown, attributes: readonly AttributeType[], place: string): KnownEntity {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new DowserError(`${place}: Expected an entity's attributes, or a table's path.`);
  const stray = Object.keys(given).find((name) => !attributeNamed(name, attributes));
  if (stray) throw new DowserError(`${place}: ${noAttribute(stray, attributes)}`);
  return entityOf(given as Record<string, unknown>, attributes, place);
}
