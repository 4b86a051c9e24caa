/** Names for a pattern's fields: the page's own label, or else what the markup or the values suggest. */
import { TEXT, textOf, type Part } from './part.js';
import type { Pattern } from './pattern.js';

const KINDS: readonly (readonly [string, RegExp])[] = [
  [
    'date',
    /^\W?(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/. ](\d\d?|[a-z]{3,9})[-/. ]\d{2,4}|[a-z]{3,9}\.? \d\d?,? \d{4})\b.{0,12}$/i,
  ],
  ['price', /^[a-z]{0,3} ?\p{Sc} ?[\d.,]+$|^[\d.,]+ ?(\p{Sc}|元)/iu],
  ['number', /^\W?\d[\d.,]*\W{0,2}$/],
  ['address', /^(https?:\/\/|www\.)\S+$/],
];
/** Classes that say how a thing looks or where it stands, and not what it is. */
const LOOKS = new RegExp(
  [
    '^.{0,2}$|[_-]$|^(col|bg|pull|float|clear|btn|fa|row|flex|js|is|has|[mp][trblxy]?)([_-]|$)',
    '^(item|inner|wrap|wrapper|active|first|last|odd|even|clearfix|cell|value|normal)$',
    'font|icon|te?xt|link|style|small|large|big|bold|left|right|center|black|white|gr[ae]y|blue|green|(^|[_-])red',
  ].join('|'),
  'i',
);

const mostly = (parts: readonly Part[], holds: (part: Part) => unknown): boolean =>
  parts.filter(holds).length > parts.length / 2;

/** The classes of a part and of all that it wraps, from the innermost. */
const classesIn = (part: Part): string[] =>
  part.tag === TEXT ? [] : [...(part.children.length === 1 ? classesIn(part.children[0]) : []), ...part.classes];

const isHeading = (part: Part): boolean =>
  /^h[1-4]$/.test(part.tag) || (part.children.length === 1 && isHeading(part.children[0]));

type TitleTest = (part: Part) => boolean;

/** A record's title is its first heading or long link. */
export const titlesRecord: TitleTest = (part) =>
  isHeading(part) || classesIn(part).includes('title') || (part.link !== '' && part.length > 12);

/** A page's is its main heading, or what its `title` element mostly says. */
export const titlesPage =
  (titles: readonly string[]): TitleTest =>
  ({ tag, text, length }) =>
    tag === 'h1' ||
    (length > 5 &&
      titles.some((title) => title.startsWith(text) || (title.includes(text) && text.length > 0.3 * title.length)));

/** Gives each name once. */
export class Names {
  readonly #uses: Map<string, number>;

  constructor(
    private readonly isTitle: TitleTest,
    taken: readonly string[] = [],
  ) {
    this.#uses = new Map(taken.map((name) => [name, 1]));
  }

  /** For a leaf of a pattern, which has these members. One that few of the trees have is no title. */
  of(members: readonly Part[], label: string, isCommon: boolean): Pattern['names'] {
    const filled = members.filter(({ length }) => length > 0);
    const text =
      label || filled.length > 0
        ? this.#unique(label.replace(/[[\]{}]|[\s:：]+$/g, '') || this.#suggested(filled, isCommon))
        : undefined;
    const isLinked = members.some(({ link, leaves }) => link && leaves === 1);
    const image = members.some((member) => member.image) ? this.#unique(text ? `${text} image` : 'image') : undefined;
    const owner = text ?? image;
    const link = isLinked ? this.#unique(owner === 'title' || !owner ? 'url' : `${owner} url`) : undefined;
    return { text, link, image };
  }

  #suggested(members: readonly Part[], isCommon: boolean): string {
    if (members.length === 0) return 'text';
    const kind = KINDS.find(([, form]) => mostly(members, ({ text }) => text.length < 200 && form.test(text)))?.[0];
    const named = classesIn(members[0]).find(
      (name) => !LOOKS.test(name) && mostly(members, (part) => classesIn(part).includes(name)),
    );
    const varies = new Set(members.map(textOf)).size > Math.max(1, members.length / 2);
    if (isCommon && varies && !kind && !this.#uses.has('title') && mostly(members, this.isTitle)) return 'title';
    if (named === 'title' && !mostly(members, this.isTitle)) return 'heading';
    return named ?? kind ?? (mostly(members, ({ link }) => link) ? 'link' : 'text');
  }

  #unique(name: string): string {
    const uses = (this.#uses.get(name) ?? 0) + 1;
    this.#uses.set(name, uses);
    return uses === 1 ? name : this.#unique(`${name} ${uses}`);
  }
}
