import type { Yield } from '../tallies.js';

const PAGES_A_SPELL = 100;
const POOR = 0.02;

/** Tells when a spell of pages has half the harvest rate of the best since it last told, or next to none. */
export class HarvestWatch {
  #start: Pick<Yield, 'scored' | 'relevant'> | undefined;
  #best = 0;

  hasFallen({ scored, relevant }: Yield): boolean {
    const start = (this.#start ??= { scored, relevant });
    if (scored - start.scored < PAGES_A_SPELL) return false;
    const rate = (relevant - start.relevant) / (scored - start.scored);
    const hasFallen = rate < Math.max(POOR, this.#best / 2);
    this.#start = { scored, relevant };
    this.#best = hasFallen ? rate : Math.max(this.#best, rate);
    return hasFallen;
  }
}
