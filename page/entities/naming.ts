/** What the classes and words around a value say that it is, or is not. */
import type { AttributeType } from '../../schemas/entity-types.js';
import { onceEach } from '../../schemas/remembered.js';
import { fold, holds } from './fold.js';
import { around, runAt, type Line, type Place } from './lines.js';

/** Long names count inside longer ones, as in `ourprice`. */
const classPatternOf = onceEach((labels: readonly string[]): RegExp => {
  const names = labels.filter((label) => /^[a-z ]{3,}$/.test(label));
  return new RegExp(
    names.map((name) => (name.length < 5 ? ` ${name} ` : name.replaceAll(' ', ' ?'))).join('|') || '(?!)',
  );
});

/** Whether the classes around a place name an attribute. */
export function isNamed(place: Place, { labels, unless }: AttributeType): boolean {
  const [naming, excluding] = [classPatternOf(labels), classPatternOf(unless)];
  const near = around(place, 3);
  const at = near.findIndex(({ names }) => naming.test(names));
  return at >= 0 && !near.slice(0, at + 1).some(({ names }) => excluding.test(names));
}

/** Whether a value is struck out, or marked as something else by its class or the words before it. */
export function isDisowned(line: Line, start: number, attribute: AttributeType): boolean {
  const { place } = runAt(line, start);
  const before = fold(line.plain.slice(Math.max(0, start - 20), start).replace(/.*\d/, ''));
  return place.struck || attribute.unless.some((word) => holds(before, word) || place.names.includes(` ${word} `));
}
