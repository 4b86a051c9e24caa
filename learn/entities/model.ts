import type { EntityType } from '../../schemas/entity-types.js';
import type { Trust } from './evidence.js';
import { UNTAUGHT, type Tagger } from './tagger.js';

/** A type, and all that was learned about it. */
export interface LearnedType {
  readonly type: EntityType;
  readonly trust: Trust;
  readonly tagger: Tagger;
}

/** Plain data, so that it can be kept as JSON and sent to any worker. */
export type EntityModel = readonly LearnedType[];

/** A model that goes by known entities, rules and metadata alone. */
export const untrained = (types: readonly EntityType[]): EntityModel =>
  types.map((type) => ({ type, trust: {}, tagger: UNTAUGHT }));
