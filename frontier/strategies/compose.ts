/** Ways to make one scorer of several. */
import type { LinkScorer } from './link-scorer.js';

/** Each part learns for itself, and one that drops a URL drops it for all. `add` takes a part's score into the total. */
function combine(
  name: string,
  parts: readonly LinkScorer[],
  add: (total: number, score: number, part: number) => number,
): LinkScorer<unknown[]> {
  return {
    name,
    score(candidate, knowledge) {
      let total = 0;
      for (let at = 0; at < parts.length; at++) {
        const score = parts[at].score(candidate, knowledge?.[at]);
        if (score === undefined) return undefined;
        total = add(total, score, at);
      }
      return Math.min(1, total);
    },
    explain(candidate, knowledge) {
      const figures: Record<string, number> = {};
      parts.forEach((part, at) => {
        figures[part.name] = part.score(candidate, knowledge?.[at]) ?? 0;
        Object.assign(figures, part.explain?.(candidate, knowledge?.[at]));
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
  return combine(name, scorers, (mean, score, at) => mean + (score * parts[at][1]) / total);
}

/** The chance that at least one of some scorers is right. */
export const either = (name: string, parts: readonly LinkScorer[]): LinkScorer =>
  combine(name, parts, (chance, score) => chance + (1 - chance) * score);
