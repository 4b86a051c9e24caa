/** Searches merged entities, so that each condition of a query may be met by another page. */
import type { Entity, Sighting } from '../../schemas/entities.js';
import type { EntityHit, EntityRequest } from '../search-index.js';
import { entitiesAround } from './entities.js';
import { conditionsOf, type Condition } from './entity-query.js';
import { attributesIn, typeNamed, TYPES, type FactSource } from './facts.js';

/** Matches are ranked within each so many, as they are found, so that a broad query takes bounded time. */
const RANKED_TOGETHER = 5000;
/** What each doubling of the pages that mention an entity adds to its score. */
const SUPPORT_WEIGHT = 0.05;

/** The best fit of a believed value, by the confidence in that value. */
function fitOf({ attributes }: Entity, condition: Condition): number {
  let best = 0;
  for (const [name, { kind, values }] of Object.entries(attributes)) {
    if ((condition.attribute ?? name) !== name) continue;
    for (const { normal, unit, confidence, sources } of values) {
      for (const text of new Set(sources.map((source) => source.text)))
        best = Math.max(best, (condition.fit(kind, { text, normal, unit }) * (1 + confidence)) / 2);
    }
  }
  return best;
}

const meets = ({ values }: Sighting, condition: Condition): boolean =>
  values.some(
    (value) => (condition.attribute ?? value.attribute) === value.attribute && condition.fit(value.kind, value) > 0,
  );

/** An entity's score is the sum, over the conditions, of how well it fits each and how rare that is (BM25's IDF). */
export async function findEntities(
  source: FactSource,
  { query, offset = 0, limit, ...request }: EntityRequest,
): Promise<{ hits: EntityHit[]; more: boolean }> {
  const types = await attributesIn(source);
  const type = typeNamed(request.type, [...types.keys()]);
  const conditions = conditionsOf(query, type, types.get(type)!);
  if (conditions.length === 0 && query.trim() !== '') return { hits: [], more: false };
  const ofType = { field: TYPES, any: [type] };
  const total = await source.countPages(ofType);
  const counts: number[] = [];
  for (const { probe } of conditions) counts.push(await source.countPages(probe));
  const rarities = counts.map((count) => Math.log(1 + (Math.max(total - count, 0) + 0.5) / (count + 0.5)));

  // Every match has a mention that meets the rarest condition, so the search starts from those.
  const rarest: Condition | undefined = conditions[counts.indexOf(Math.min(...counts))];
  const wanted = (one: Sighting): boolean => one.type === type && (!rarest || meets(one, rarest));
  const found: (EntityHit & { round: number })[] = [];
  for await (const entity of entitiesAround(source, rarest?.probe ?? ofType, wanted)) {
    const fits = conditions.map((condition) => fitOf(entity, condition));
    if (fits.includes(0)) continue;
    const support = SUPPORT_WEIGHT * Math.log2(entity.urls.length);
    const score = fits.reduce((sum, fit, at) => sum + fit * rarities[at], support);
    found.push({ ...entity, score, round: Math.floor(found.length / RANKED_TOGETHER) });
    if (found.length % RANKED_TOGETHER === 0 && found.length > offset + limit) break;
  }
  found.sort((a, b) => a.round - b.round || b.score - a.score || (a.id < b.id ? -1 : 1));
  const hits = found.slice(offset, offset + limit).map(({ id, type, keys, attributes, urls, score }) => {
    return { id, type, keys, attributes, urls, score };
  });
  return { hits, more: found.length > offset + limit };
}
