/** The tree that records are found in: only what a reader sees, with the measures that matching needs. */

/** What comes before a part. A rule is an `hr`, or an empty row. */
export const Gap = { none: 0, space: 1, line: 2, blank: 3, rule: 4 } as const;

export const TEXT = '#text';
/** Holds the siblings that make one record. */
export const RECORD = '#record';

/** What matching compares, in a page's parts and in a pattern's alike. */
export interface Matchable {
  readonly tag: string;
  /** Without their digits, which mostly number the item. For a text, the tag that styles it. */
  readonly classes: readonly string[];
  /** What the page calls the value. */
  readonly label: string;
  readonly text: string;
  readonly link: string;
  readonly children: readonly Matchable[];
  /** The nodes in its tree. */
  readonly size: number;
  readonly leaves: number;
  readonly optional?: boolean;
}

/** `text` and `link` are the first in it. A part with one leaf has that leaf's `label` and `image` too. */
export interface Part extends Matchable {
  readonly children: readonly Part[];
  readonly image: string;
  /** What an image that is a link says in words. */
  readonly alt: string;
  readonly gap: number;
  /** How much it says. A Han character counts for two letters. */
  readonly length: number;
  readonly linkedLength: number;
  /** A hash of its tags and classes, and of how they nest. */
  readonly shape: number;
  /** The page says that it is a menu, a sidebar or a footer, or hides it. */
  readonly isAside: boolean;
}

export const NONE: readonly never[] = [];

export function hashOf(text: string, hash = 0x811c9dc5): number {
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

function lengthOf(text: string): number {
  let length = text.length;
  if (/[\u3400-\u9fff]/.test(text)) for (let at = 0; at < text.length; at++) if (text[at] >= '\u3400') length++;
  return length;
}

type LeafTraits = Partial<Pick<Part, 'classes' | 'label' | 'link' | 'image' | 'alt'>>;

/** A text or, given `image`, an image. */
export function leaf(text: string, gap: number, traits: LeafTraits): Part {
  const { classes = NONE, label = '', link = '', image = '', alt = '' } = traits;
  const tag = image && !label ? 'img' : TEXT;
  const length = lengthOf(text);
  const shape = hashOf(classes[0] ?? tag);
  const linkedLength = link ? length : 0;
  // prettier-ignore
  return { tag, classes, label, text, link, image, alt, children: NONE, size: 1, gap, leaves: 1, length, linkedLength, shape, isAside: false };
}

export function branch(tag: string, classes: readonly string[], children: readonly Part[], isAside = false): Part {
  let [size, leaves, length, linkedLength, text, link] = [1, 0, 0, 0, '', ''];
  let shape = hashOf(classes[0] ?? '', hashOf(tag));
  let first: Part | undefined;
  for (const child of children) {
    size += child.size;
    leaves += child.leaves;
    length += child.length;
    linkedLength += child.linkedLength;
    text ||= child.text;
    link ||= child.link;
    shape = Math.imul((shape << 5) ^ (shape >>> 27) ^ child.shape, 0x01000193);
    if (child.leaves > 0) first ??= child;
  }
  const sole = leaves === 1 ? first : undefined;
  const [label, image, gap] = [sole?.label ?? '', sole?.image ?? '', first?.gap ?? Gap.none];
  return {
    tag,
    classes,
    label,
    text,
    link,
    image,
    alt: '',
    children,
    size,
    gap,
    leaves,
    length,
    linkedLength,
    shape,
    isAside,
  };
}

export const withChildren = (part: Part, children: readonly Part[]): Part =>
  branch(part.tag, part.classes, children, part.isAside);

export const isCell = ({ tag }: Matchable): boolean => tag === 'td' || tag === 'th';

export function leavesOf(part: Part, leaves: Part[] = []): Part[] {
  if (part.children.length === 0 && part.leaves > 0) leaves.push(part);
  for (const child of part.children) leavesOf(child, leaves);
  return leaves;
}

/** A line for each line on the page. */
function joined(leaves: readonly Part[], wordsOf: (leaf: Part) => string): string {
  let [text, gap]: [string, number] = ['', Gap.none];
  for (const one of leaves) {
    const words = wordsOf(one);
    gap = Math.max(gap, one.gap, one.image ? Gap.space : Gap.none);
    if (!words) continue;
    text += (text === '' || gap === Gap.none ? '' : gap === Gap.space ? ' ' : '\n') + words;
    gap = one.image ? Gap.space : Gap.none;
  }
  return text;
}

export const textOf = (part: Part): string =>
  part.leaves <= 1
    ? part.text
    : joined(leavesOf(part), ({ label, text }) => (label && text ? `${label}: ${text}` : text));

/** A record's text, with that of each link that has only an image to show. */
export function wordingOf(record: Part): string {
  const leaves = leavesOf(record);
  const worded = leaves.some(({ alt }) => alt)
    ? new Set(leaves.flatMap(({ text, link }) => (text ? [text, link] : [])))
    : undefined;
  return joined(leaves, ({ text, alt, link }) => text || (alt && !worded!.has(link) && !worded!.has(alt) ? alt : ''));
}

/** The first part inside that holds more than one thing. */
export function coreOf(part: Part): Part {
  const holder = part.children.find(({ leaves }) => leaves === part.leaves);
  return holder ? coreOf(holder) : part;
}

/** As CSS would name it. */
export const stepOf = ({ tag, classes }: Matchable): string => (classes.length > 0 ? `${tag}.${classes[0]}` : tag);

/** Up to `most` items, from all over. */
export function spread<T>(items: readonly T[], most: number): T[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);
}

/** A class that names a menu or a sidebar is also put on what holds the whole page. */
export const isAsideOf = (body: Part, part: Part): boolean => part.isAside && part.length < 0.8 * body.length;
