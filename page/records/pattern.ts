/** A pattern is the tree that some records, or some pages, have in common. It is written as an indented outline. */
import type { Matchable } from './part.js';

const FACETS = ['text', 'link', 'image'] as const;
export type Facet = (typeof FACETS)[number];

export interface Pattern extends Matchable {
  readonly children: readonly Pattern[];
  readonly optional: boolean;
  readonly repeated: boolean;
  /** The fields that take what a leaf holds. A leaf with `text` is the same on every page, and has none. */
  readonly names: Readonly<Partial<Record<Facet, string>>>;
}

type Given = Pick<Pattern, 'tag' | 'classes' | 'optional' | 'repeated'> &
  Partial<Pick<Pattern, 'label' | 'text' | 'names' | 'children'>>;

export function patternOf({
  tag,
  classes,
  optional,
  repeated,
  label = '',
  text = '',
  names = {},
  children = [],
}: Given): Pattern {
  const size = children.reduce((sum, child) => sum + child.size, 1);
  return { tag, classes, optional, repeated, label, text, names, children, size, leaves: size, link: names.link ?? '' };
}

export const leavesIn = (pattern: Pattern): Pattern[] =>
  pattern.children.length > 0 ? pattern.children.flatMap(leavesIn) : [pattern];

export const labelsOf = (pattern: Pattern): string[] => leavesIn(pattern).flatMap(({ label }) => label || []);

const INDENT = '  ';

/** For example `td.price? [Price] {price} link={shop}`: optional, labelled "Price", and giving two fields. */
export function writePattern(pattern: Pattern, depth = 0): string[] {
  const { tag, classes, optional, repeated, label, text, names, children } = pattern;
  const words = [
    [tag, ...classes].join('.') + (repeated ? (optional ? '*' : '+') : optional ? '?' : ''),
    label && `[${label}]`,
    ...FACETS.map((facet) => names[facet] && `${facet === 'text' ? '' : `${facet}=`}{${names[facet]}}`),
    text && `= ${text}`,
  ];
  return [
    INDENT.repeat(depth) + words.filter(Boolean).join(' '),
    ...children.flatMap((child) => writePattern(child, depth + 1)),
  ];
}

const LINE =
  /^( *)([^\s.?*+]+)((?:\.[\w-]+)*)([?*+]?)(?: +\[([^\]]+)\])?((?: +(?:link=|image=)?\{[^{}]+\})*)(?: += (.+))? *$/s;
const MAX_DEPTH = 256;

/** Throws a `SyntaxError` that quotes the line at fault. */
export function readPattern(lines: readonly string[]): Pattern {
  let next = 0;
  const indentOf = (line: string): number => line.search(/[^ ]|$/);
  function read(depth: number): Pattern {
    const line = lines[next++];
    const parts = LINE.exec(line);
    if (!parts || depth > MAX_DEPTH)
      throw new SyntaxError(`"${line}" should look like "td.price? [Label] {field} link={field}"`);
    const [, indent, tag, classes, count, label, fields, text] = parts;
    const children: Pattern[] = [];
    while (next < lines.length && indentOf(lines[next]) > indent.length) children.push(read(depth + 1));
    const names = Object.fromEntries(
      [...fields.matchAll(/(?:(\w+)=)?\{([^}]+)\}/g)].map(([, facet, name]) => [facet ?? 'text', name]),
    );
    const [optional, repeated] = [count === '?' || count === '*', count === '+' || count === '*'];
    return patternOf({ tag, classes: classes.split('.').slice(1), optional, repeated, label, text, names, children });
  }
  const pattern = read(0);
  if (next < lines.length) throw new SyntaxError(`"${lines[next]}" should be indented under the first line`);
  return pattern;
}
