import { readPattern, type Pattern } from './pattern.js';
import { isCorrected, sealed, type LearnedRule, type MarkedRule, type Rule } from './wrapper.js';

/** A rule, ready to be applied. */
export interface Compiled<R extends LearnedRule = LearnedRule> {
  readonly rule: R;
  readonly pattern: Pattern;
  readonly isCorrected: boolean;
}

/** Past this many of a kind, the rule that was learned longest ago is forgotten. */
const MAX_LEARNED = { list: 24, detail: 12 };

const compiled = <R extends LearnedRule>(rule: R, isCorrection: boolean): Compiled<R> => ({
  rule,
  pattern: readPattern(rule.pattern),
  isCorrected: isCorrection || isCorrected(rule),
});

/** What is known of one site: a person's rules, then the learned ones from the newest. */
export class Rules {
  /** Learned since the wrapper was last stored. */
  readonly unsaved = new Map<string, LearnedRule>();
  marks: readonly MarkedRule[] = [];
  #corrections: readonly Compiled[] = [];
  #storedMarks: readonly Rule[] = [];
  #own: readonly Compiled[] = [];

  /** Takes what is stored now, and keeps what has been learned since. */
  load(wrapper: readonly Rule[], corrections: readonly Rule[]): void {
    this.marks = [...corrections, ...wrapper].filter((rule) => rule.kind === 'marked');
    this.#storedMarks = wrapper.filter((rule) => rule.kind === 'marked');
    this.#corrections = corrections.flatMap((rule) => (rule.kind === 'marked' ? [] : compiled(rule, true)));
    this.#own = wrapper.flatMap((rule) => (rule.kind === 'marked' ? [] : compiled(rule, false)));
    for (const rule of this.unsaved.values()) this.#add(compiled(rule, false));
  }

  /** The wrapper's rules, as they are to be stored. */
  get wrapper(): Rule[] {
    return [...this.#storedMarks, ...this.#own.map(({ rule }) => rule)];
  }

  ofKind<Kind extends LearnedRule['kind']>(kind: Kind): Compiled<LearnedRule & { kind: Kind }>[] {
    return [...this.#corrections, ...this.#own]
      .filter((one): one is Compiled<LearnedRule & { kind: Kind }> => one.rule.kind === kind)
      .sort((a, b) => Number(b.isCorrected) - Number(a.isCorrected));
  }

  /** It replaces the learned rule of its name. Beside a corrected one, it takes another name. */
  learn<R extends LearnedRule>(rule: R): Compiled<R> {
    const isTaken = [...this.#corrections, ...this.#own].some((one) => one.isCorrected && one.rule.name === rule.name);
    if (isTaken) return this.learn({ ...rule, name: `${rule.name}-new` });
    const one = compiled(sealed(rule), false);
    this.unsaved.set(rule.name, one.rule);
    this.#add(one);
    return one;
  }

  #add(one: Compiled): void {
    const isNamesake = ({ rule }: Compiled): boolean => rule.name === one.rule.name;
    if (this.#own.some((other) => other.isCorrected && isNamesake(other))) return;
    const others = this.#own.filter((other) => !other.isCorrected && !isNamesake(other));
    const { kind } = one.rule;
    const oldest = others.filter(({ rule }) => rule.kind === kind).at(MAX_LEARNED[kind] - 1);
    this.#own = [...this.#own.filter((other) => other.isCorrected), one, ...others.filter((other) => other !== oldest)];
  }
}
