/** Simple tree matching: two nodes match only if their parents do, and in order. */
import { isCell, TEXT, type Matchable, type Part } from './part.js';

interface Measure<Node> {
  /** How alike two nodes are by themselves, from 0 to 1. At 0 they cannot match. */
  kinship(a: Node, b: Node): number;
  /** Two trees' score, from their roots' kinship and the best total of their children, of which they have `count`. */
  combine(own: number, children: number, count: number): number;
  /** Two trees that are sure to score 1. */
  areSame?(a: Node, b: Node): boolean;
}

/** How far ahead a partner is looked for, once the budget is spent. */
const LOOKAHEAD = 4;

/** The table of best scores takes a step for each pair of children. Past its budget, matching goes on greedily. */
class Matcher<Node extends { readonly children: readonly Node[] }> {
  constructor(
    private readonly measure: Measure<Node>,
    private budget: number,
  ) {}

  score(a: Node, b: Node): number {
    if (this.measure.areSame?.(a, b)) return 1;
    const own = this.measure.kinship(a, b);
    const left = a.children;
    const right = b.children;
    if (own === 0 || left.length === 0 || right.length === 0) return own;
    const matched = left.length * right.length === 1 ? this.score(left[0], right[0]) : this.match(left, right);
    return this.measure.combine(own, matched, left.length + right.length);
  }

  /** The best total score. `partners` is filled with the place in `left` of each node of `right` that has a match. */
  match(left: readonly Node[], right: readonly Node[], partners?: number[]): number {
    if (left.length * right.length > this.budget) return this.#matchGreedily(left, right, partners);
    this.budget -= left.length * right.length;
    /** The best totals of `left` from i on with `right` from each j on. It is one row of the table, overwritten. */
    const best = right.map(() => 0);
    const moves = partners && new Array<'pair' | 'skip left' | 'skip right'>(left.length * right.length);
    for (let i = left.length - 1; i >= 0; i--) {
      for (let j = right.length - 1, diagonal = 0, beside = 0; j >= 0; j--) {
        const score = this.score(left[i], right[j]);
        const paired = score > 0 ? score + diagonal : -1;
        diagonal = best[j];
        const skipped = Math.max(diagonal, beside);
        // A tie goes to the earliest pair, whatever rounding did to the sums.
        if (moves)
          moves[i * right.length + j] =
            paired > skipped - 1e-9 ? 'pair' : diagonal >= beside ? 'skip left' : 'skip right';
        best[j] = beside = Math.max(paired, skipped);
      }
    }
    for (let i = 0, j = 0; moves && i < left.length && j < right.length;) {
      const move = moves[i * right.length + j];
      if (move === 'pair') partners[j] = i;
      if (move !== 'skip right') i++;
      if (move !== 'skip left') j++;
    }
    return best[0] ?? 0;
  }

  #matchGreedily(left: readonly Node[], right: readonly Node[], partners?: number[]): number {
    let [total, next] = [0, 0];
    right.forEach((node, j) => {
      const ahead = left.slice(next, next + LOOKAHEAD).findIndex((other) => this.measure.kinship(other, node) > 0);
      if (ahead < 0) return;
      if (partners) partners[j] = next + ahead;
      else total += this.score(left[next + ahead], node);
      next += ahead + 1;
    });
    return total;
  }
}

/** The share of a node's score that does not depend on its children. */
const OWN_SHARE = 0.1;

/** From 0 to 1 at every node, so that a long list deep inside one record does not drown what the records share. */
const asShare = (own: number, children: number, count: number): number =>
  own * (OWN_SHARE + ((1 - OWN_SHARE) * 2 * children) / count);

const sharesClass = ({ classes: a }: Matchable, { classes: b }: Matchable): boolean =>
  a.length === 0 || b.length === 0 ? a.length === b.length : a[0] === b[0] || a.some((name) => b.includes(name));

const STRUCTURE: Measure<Part> = {
  kinship: (a, b) =>
    a.tag !== b.tag
      ? 0
      : (sharesClass(a, b) ? 1 : 0.75) * ((a.children.length === 0) === (b.children.length === 0) ? 1 : 0.5),
  combine: asShare,
  areSame: (a, b) => a.shape === b.shape,
};

/** Rows and cells take turns at classes for their stripes. Elsewhere, another class is another field. */
const isStriped = (node: Matchable): boolean => isCell(node) || ['tr', 'li', 'body', TEXT].includes(node.tag);

/** `a` may be a pattern's, whose text is only the start of what every page says there. */
function byContent(a: Matchable, b: Matchable): number {
  if (a.tag !== b.tag || (a.label !== b.label && a.leaves <= 1 && b.leaves <= 1)) return 0;
  const isKin = sharesClass(a, b);
  if (!isKin && a.classes.length > 0 && b.classes.length > 0 && !isStriped(a)) return 0;
  const own = (isKin ? 1 : 0.7) * (a.optional ? 0.75 : 1);
  if (a.children.length > 0 && b.children.length > 0) return own;
  if (a.label ? a.label === b.label : a.text !== '' && b.text.startsWith(a.text)) return own;
  if (a.leaves > 1 || b.leaves > 1) return own * (a.text || a.label ? 0.1 : 0.4);
  return own * (!a.link === !b.link ? 0.8 : 0.6);
}

const CONTENT: Measure<Matchable> = { kinship: byContent, combine: asShare };
/** For aligning, every leaf that matches counts, and the levels above them little. */
const LEAVES: Measure<Matchable> = { kinship: byContent, combine: (own, children) => own * (OWN_SHARE + children) };

/** The steps that may be spent for each node, which keeps the time linear in the trees' sizes. */
const STEPS_TO_COMPARE = 16;
const STEPS_TO_ALIGN = 128;

/** How alike two trees are in structure, from 0 to 1. */
export const similarity = (a: Part, b: Part): number =>
  new Matcher(STRUCTURE, STEPS_TO_COMPARE * (a.size + b.size)).score(a, b);

/** How well a tree would stand in another's place, by its labels and texts too, from 0 to 1. */
export const affinity = (a: Matchable, b: Matchable): number =>
  new Matcher(CONTENT, STEPS_TO_COMPARE * (a.size + b.size)).score(a, b);

const sizeOf = (nodes: readonly Matchable[]): number => nodes.reduce((sum, node) => sum + node.size, 0);

/** For each node of `right`, the place of its partner in `left`, or -1. */
export function align(left: readonly Matchable[], right: readonly Matchable[]): number[] {
  // Two lone children are partners whatever their classes, as a list's records may take turns at those.
  if (
    left.length === 1 &&
    right.length === 1 &&
    left[0].tag === right[0].tag &&
    left[0].leaves > 1 &&
    right[0].leaves > 1
  )
    return [0];
  const partners = right.map(() => -1);
  new Matcher(LEAVES, STEPS_TO_ALIGN * (sizeOf(left) + sizeOf(right))).match(left, right, partners);
  return partners;
}
