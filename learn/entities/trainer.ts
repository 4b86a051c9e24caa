import type { Outline } from '../../page/entities/outline.js';
import { surveyOf } from '../../page/entities/survey.js';
import type { EntityType } from '../../schemas/entity-types.js';
import { evidenceOf } from './evidence.js';
import { Sample } from './sample.js';
import { trainType, type Training } from './train.js';

/** Is shown any number of pages, and then learns each type from the best of them. */
export class EntityTrainer {
  readonly #samples: readonly Sample[];

  constructor(readonly types: readonly EntityType[]) {
    this.#samples = types.map(() => new Sample());
  }

  show(outline: Outline): void {
    for (const [at, type] of this.types.entries()) this.#samples[at].add(evidenceOf(surveyOf(outline, type)));
  }

  train(rounds?: number): Training[] {
    return this.types.map((type, at) => trainType(type, this.#samples[at].pages, rounds));
  }
}
