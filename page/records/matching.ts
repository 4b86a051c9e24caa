/**
 * Simple tree matching: two nodes match only if their parents do, and in order. Each node's score is divided by its
 * number of children, so that a long list deep inside one record does not drown what the records share.
 */
import { isCell, TEXT, type Matchable, type Part } from './part.js';

/** How alike two nodes are by themselves, from 0 to 1. At 0 they cannot match. */
type Kinship = (a: Matchable, b: Matchable) => number;

/** The share of a node's score that does not depend on its children. */
const OWN_SHARE = 0.1;
/** How far ahead a partner is looked for, once the budget is spent. */
const LOOKAHEAD = 4;

/** The table of best scores takes a step for each pair of children. Past its budget, matching goes on greedily. */
class Matcher {
  constructor(
    private readonly kinship: Kinship,
    private budget: number,
  ) {}

  score(a: Matchable, b: Matchable): number {
    const own = this.kinship(a, b);
    const [left, right] = [a.children, b.children];
    if (own === 0 || left.length === 0 || right.length === 0) return own;
    const matched = left.length * right.length === 1 ? this.score(left[0], right[0]) : this.match(left, right);
    return own * (OWN_SHARE + ((1 - OWN_SHARE) * 2 * matched) / (left.length + right.length));
  }

  /** The best total score. `partners` is filled with the place in `left` of each node of `right` that has a match. */
  match(left: readonly Matchable[], right: readonly Matchable[], partners?: number[]): number {
    if (left.length * right.length > this.budget) return this.#matchGreedily(left, right, partners);
    this.budget -= left.length * right.length;
    const width = right.length + 1;
    const best = new Array<number>((left.length + 1) * width).fill(0);
    const isPaired = partners && new Uint8Array(best.length);
    for (let i = left.length - 1; i >= 0; i--) {
      for (let j = right.length - 1, at = i * width + j; j >= 0; j--, at--) {
        const score = this.score(left[i], right[j]);
        const paired = score > 0 ? score + best[at + width + 1] : -1;
        best[at] = Math.max(best[at + 1], best[at + width], paired);
        // A tie goes to the earliest pair, whatever rounding did to the sums.
        if (isPaired && paired > best[at] - 1e-9) isPaired[at] = 1;
      }
    }
    for (let i = 0, j = 0; isPaired && i < left.length && j < right.length;) {
      const at = i * width + j;
      if (isPaired[at]) partners[j++] = i++;
      else if (best[at] === best[at + width]) i++;
      else j++;
    }
    return best[0];
  }

  #matchGreedily(left: readonly Matchable[], right: readonly Matchable[], partners?: number[]): number {
    let [total, next] = [0, 0];
    right.forEach((node, j) => {
      const ahead = left.slice(next, next + LOOKAHEAD).findIndex((other) => this.kinship(other, node) > 0);
      if (ahead < 0) return;
      if (partners) partners[j] = next + ahead;
      else total += this.score(left[next + ahead], node);
      next += ahead + 1;
    });
    return total;
  }
}

const sharesClass = (a: Matchable, b: Matchable): boolean =>
  a.classes[0] === b.classes[0] || a.classes.some((name) => b.classes.includes(name));

const byStructure: Kinship = (a, b) => {
  if (a.tag !== b.tag) return 0;
  return (sharesClass(a, b) ? 1 : 0.75) * ((a.children.length === 0) === (b.children.length === 0) ? 1 : 0.5);
};

/** Rows and cells take turns at classes for their stripes. Elsewhere, another class is another field. */
const isStriped = (node: Matchable): boolean => isCell(node) || ['tr', 'li', 'body', TEXT].includes(node.tag);

/** `a` may be a pattern's, whose text is only the start of what every page says there. */
const byContent: Kinship = (a, b) => {
  if (a.tag !== b.tag || (a.label !== b.label && a.leaves <= 1 && b.leaves <= 1)) return 0;
  const isKin = sharesClass(a, b);
  if (!isKin && a.classes.length > 0 && b.classes.length > 0 && !isStriped(a)) return 0;
  const own = isKin ? 1 : 0.7;
  if (a.children.length > 0 && b.children.length > 0) return own;
  if (a.label ? a.label === b.label : a.text !== '' && b.text.startsWith(a.text)) return own;
  if (a.leaves > 1 || b.leaves > 1) return own * (a.text || a.label ? 0.1 : 0.4);
  return own * (!a.link === !b.link ? 0.8 : 0.6);
};

/** The steps that may be spent for each node, which keeps the time linear in the trees' sizes. */
const STEPS_TO_COMPARE = 16;
const STEPS_TO_ALIGN = 128;

/** How alike two trees are in structure, from 0 to 1. */
export const similarity = (a: Part, b: Part): number =>
  a.shape === b.shape ? 1 : new Matcher(byStructure, STEPS_TO_COMPARE * (a.size + b.size)).score(a, b);

/** How well a tree would stand in another's place, by its labels and texts too. */
export const affinity = (a: Matchable, b: Matchable): number =>
  new Matcher(byContent, STEPS_TO_COMPARE * (a.size + b.size)).score(a, b);

/** For each node of `right`, the place of its partner in `left`, or -1. */
export function align(left: readonly Matchable[], right: readonly Matchable[]): number[] {
  const partners = right.map(() => -1);
  const size = (nodes: readonly Matchable[]): number => nodes.reduce((sum, node) => sum + node.size, 0);
  new Matcher(byContent, STEPS_TO_ALIGN * (size(left) + size(right))).match(left, right, partners);
  return partners;
}
