/** Entities are stored as each page's mentions, and merged when they are read. */
import type { Entity, Sighting } from '../../schemas/entities.js';
import { mergeMentions } from '../../schemas/entity-merge.js';
import { KEYS, keyTermOf, TYPES, type FactSource, type Probe } from './facts.js';

const KEYS_AT_A_TIME = 2000;

/** Every mention that is joined by keys, however indirectly, to one of these keys. They are added to `done`. */
async function connected(source: FactSource, keys: readonly string[], done: Set<string>): Promise<Sighting[]> {
  const found: Sighting[] = [];
  const waiting = new Set(keys);
  while (waiting.size > 0) {
    const asked = new Set<string>();
    for (const key of waiting) if (asked.add(key).size === KEYS_AT_A_TIME) break;
    for await (const sightings of source.sightings({ field: KEYS, any: [...asked].map(keyTermOf) })) {
      // A mention with a key that is done came with that key.
      const fresh = sightings.filter(
        (one) => one.keys.some((key) => asked.has(key)) && !one.keys.some((key) => done.has(key)),
      );
      for (const one of fresh) {
        found.push(one);
        for (const key of one.keys) waiting.add(key);
      }
    }
    for (const key of asked) {
      done.add(key);
      waiting.delete(key);
    }
  }
  return found;
}

/** The whole entities, each once, of the mentions that `wanted` picks from the pages that answer a probe. */
export async function* entitiesAround(
  source: FactSource,
  probe: Probe,
  wanted: (sighting: Sighting) => boolean,
): AsyncGenerator<Entity> {
  const done = new Set<string>();
  for await (const sightings of source.sightings(probe)) {
    const picked = sightings.filter(wanted);
    const keys = picked.flatMap((one) => one.keys).filter((key) => !done.has(key));
    yield* mergeMentions([...picked.filter((one) => one.keys.length === 0), ...(await connected(source, keys, done))]);
  }
}

export async function* entitiesIn(source: FactSource, only?: string): AsyncGenerator<Entity> {
  const types = (await source.valuesOf(TYPES)).filter((type) => type === (only ?? type));
  for (const type of types.sort())
    yield* entitiesAround(source, { field: TYPES, any: [type] }, (one) => one.type === type);
}
