/** Ways to make one scorer of several. */
import type { Candidate, LinkScorer } from './link-scorer.js';

/** Each part learns for itself, and one that drops a URL drops it for all. */
function combine(
  name: string,
  parts: readonly LinkScorer[],
  join: (scores: number[]) => number,
): LinkScorer<unknown[]> {
  const scoresOf = (candidate: Candidate, knowledge?: unknown[]): (number | undefined)[] =>
    parts.map((part, at) => part.score(candidate, knowledge?.[at]));
  return {
    name,
    score(candidate, knowledge) {
      const scores = scoresOf(candidate, knowledge);
      return scores.includes(undefined) ? undefined : Math.min(1, join(scores as number[]));
    },
    explain(candidate, knowledge) {
      const figures = {};
      parts.forEach((part, at) => {
        const score = part.score(candidate, knowledge?.[at]) ?? 0;
        Object.assign(figures, { [part.name]: score }, part.explain?.(candidate, knowledge?.[at]));
      });
      return figures;
    },
    ...(parts.some((part) => 'learn' in part) && {
      learn: (graph, earlier) => parts.map((part, at) => part.learn?.(graph, earlier?.[at])),
    }),
  };
}

/** The weighted mean of some scorers. */
export function blend(name: string, parts: readonly (readonly [scorer: LinkScorer, weight: number])[]): LinkScorer {
  const total = parts.reduce((sum, [, weight]) => sum + weight, 0);
  const scorers = parts.map(([scorer]) => scorer);
  return combine(name, scorers, (scores) => scores.reduce((sum, score, at) => sum + score * parts[at][1], 0) / total);
}

/** The chance that at least one of some scorers is right. */
export const either = (name: string, parts: readonly LinkScorer[]): LinkScorer =>
  combine(name, parts, (scores) => 1 - scores.reduce((none, score) => none * (1 - score), 1));
