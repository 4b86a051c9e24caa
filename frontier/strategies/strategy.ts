import { DowserError } from '../../schemas/errors.js';
import type { Candidate, LinkScorer } from './link-scorer.js';

/** A scorer, made for one topic. */
export interface Plan {
  readonly scorer: LinkScorer;
  /** The same for the same model and focus. */
  readonly topic: string;
}

/** What `analyse` publishes. It is plain data, and the latest replaces all before it. */
export interface Advice {
  /** The name of the scorer, and the topic, that it is for. */
  readonly strategy: string;
  readonly topic: string;
  readonly knowledge: unknown;
}

/** A frontier's scorer, with what has been learned for it so far. */
export class Strategy {
  #knowledge: unknown;

  constructor(private plan: Plan) {}

  get name(): string {
    return this.plan.scorer.name;
  }

  adopt(plan: Plan): void {
    this.plan = plan;
    this.#knowledge = undefined;
  }

  /** Tells whether the advice was for this strategy. */
  follow({ strategy, topic, knowledge }: Advice): boolean {
    const applies = strategy === this.name && topic === this.plan.topic && knowledge !== undefined;
    if (applies) this.#knowledge = knowledge;
    return applies;
  }

  score(candidate: Candidate): number | undefined {
    const score = this.plan.scorer.score(candidate, this.#knowledge);
    if (score === undefined || (typeof score === 'number' && score >= 0 && score <= 1)) return score;
    throw new DowserError(`The scorer "${this.name}" gave ${score} for ${candidate.url}. A score runs from 0 to 1.`);
  }

  explain(candidate: Candidate): Record<string, number> | undefined {
    const figures = this.plan.scorer.explain?.(candidate, this.#knowledge);
    for (const name in figures) figures[name] = Math.round(figures[name] * 1000) / 1000;
    return figures;
  }
}
