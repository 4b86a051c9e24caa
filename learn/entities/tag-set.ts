import type { AttributeType, EntityType } from '../../schemas/entity-types.js';
import type { LabelSet } from '../crf.js';
import type { DescribedPiece } from './features.js';

export const OUTSIDE = 0;

/** The CRF's labels: one for the start of each taught attribute's value and, after a text's, one for its continuation. */
export class TagSet {
  readonly count: number;
  readonly starts = new Map<AttributeType, number>();
  readonly #anywhere = [OUTSIDE];
  readonly #opening = [OUTSIDE];

  constructor({ attributes }: EntityType, taught: readonly string[]) {
    let next = OUTSIDE + 1;
    for (const attribute of attributes.filter(({ name }) => taught.includes(name))) {
      this.starts.set(attribute, next++);
      if (attribute.kind !== 'text') continue;
      this.#opening.push(next - 1);
      this.#anywhere.push(next - 1, next++);
    }
    this.count = next;
  }

  /** Those that each piece of a line could have. */
  possible(pieces: readonly DescribedPiece[]): LabelSet[] {
    return pieces.map(({ candidates }, at) => {
      const ofText = at === 0 ? this.#opening : this.#anywhere;
      return candidates.length === 0
        ? ofText
        : [...ofText, ...candidates.flatMap(({ attribute }) => this.starts.get(attribute) ?? [])];
    });
  }
}
