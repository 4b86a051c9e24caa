import { DowserError } from '../../schemas/errors.js';
import type { Candidate, LinkScorer } from './link-scorer.js';

/** What `analyse` publishes. It is plain data, and the latest replaces all before it. */
export interface Advice {
  /** The name of the scorer that it is for. */
  readonly strategy: string;
  readonly knowledge: unknown;
}

/** A frontier's scorer, with what has been learned for it so far. */
export class Strategy {
  #knowledge: unknown;

  constructor(private readonly scorer: LinkScorer) {}

  get name(): string {
    return this.scorer.name;
  }

  follow({ strategy, knowledge }: Advice): void {
    if (strategy === this.name) this.#knowledge = knowledge;
  }

  score(candidate: Candidate): number | undefined {
    const score = this.scorer.score(candidate, this.#knowledge);
    if (score === undefined || (typeof score === 'number' && score >= 0 && score <= 1)) return score;
    throw new DowserError(`The scorer "${this.name}" gave ${score} for ${candidate.url}. A score runs from 0 to 1.`);
  }

  explain(candidate: Candidate): Record<string, number> | undefined {
    const figures = this.scorer.explain?.(candidate, this.#knowledge);
    for (const name in figures) figures[name] = Math.round(figures[name] * 1000) / 1000;
    return figures;
  }
}
