/** Lets a crawl that has only a description learn its subject from the pages that it finds. */
import { isClassifierModule } from '../store/classifier-module.js';
import type { Generation } from '../store/folder.js';
import { encodeModel, readModel } from '../store/model-file.js';
import { cleaning, slice } from '../topology.js';
import { eachInput } from './each-input.js';
import { modelPathOf } from './generations.js';
import type { Topic } from './topic.js';

/** It learns from a crawl's first pages, and each time that their number has grown by a factor. */
const PAGES = { least: 100, most: 3000 };
const GROWTH = { running: 3, ended: 1.25 };

export class Refiner {
  private constructor(
    private readonly dir: string,
    private readonly generation: Generation,
    private readonly descriptions: readonly string[],
    /** How many pages there were when it last tried. */
    private tried: number,
  ) {}

  /** Nothing, unless the generation's model was made from descriptions and tells pages apart. */
  static async open(dir: string, generation: Generation): Promise<Refiner | undefined> {
    if (isClassifierModule(generation.model) || generation.focus.minRelevance === 0) return undefined;
    const { origin } = await readModel(modelPathOf(dir, generation));
    const { descriptions, refinedAt = 0 } = origin as { descriptions?: string[]; refinedAt?: number };
    return descriptions && new Refiner(dir, generation, descriptions, refinedAt);
  }

  isDue(fetched: number, hasEnded: boolean): boolean {
    const enough = Math.min(PAGES.most, this.tried * GROWTH[hasEnded ? 'ended' : 'running']);
    return this.tried < PAGES.most && fetched >= Math.max(PAGES.least, enough);
  }

  /**
   * A better model of the descriptions, unless the captured pages teach nothing. It keeps the generation's fingerprint,
   * so that the same `--about` goes on with it.
   */
  async topic(fetched: number): Promise<Topic | undefined> {
    this.tried = fetched;
    const feedback = new (await import('../learn/about-feedback.js')).Feedback(this.descriptions);
    let pages = 0;
    for await (const item of eachInput({ inputs: this.dir, threads: 1 }, slice(cleaning, {}), ({ page }) => ({
      page,
    }))) {
      if (!('page' in item)) continue;
      feedback.add(item.page);
      if (++pages === PAGES.most) break;
    }
    const model = feedback.model();
    if (!model) return undefined;
    const { description, focus, extract, fingerprint } = this.generation;
    return {
      model: encodeModel({ ...model, origin: { ...model.origin, refinedAt: fetched } }),
      description: `${description.replace(/, refined on \d+ pages$/, '')}, refined on ${pages} pages`,
      ...{ focus, extract, fingerprint },
    };
  }
}
