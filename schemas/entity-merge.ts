/** Mentions into entities. The result depends on which mentions there are, and never on their order. */
import { hash } from 'node:crypto';
import type { Attribute, Entity, Fact, Sighting, Source, Value } from './entities.js';
import { groupBy } from './group-by.js';

type Claim = Value & Source;

const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
const distinct = (texts: readonly string[]): string[] => [...new Set(texts)].sort();

const sortedGroups = <T>(items: readonly T[], namesOf: (item: T) => readonly string[]): [string, T[]][] =>
  [...groupBy(items, namesOf)].sort(([a], [b]) => compare(a, b));

interface Group {
  readonly sightings: Sighting[];
  readonly keys: Set<string>;
}

/**
 * Keys join mentions, the best rank first. A weaker key never joins those that a better one tells apart: two editions
 * share a title and an author, and are two books because their ISBNs differ.
 */
function groupsOf(sightings: readonly Sighting[]): Group[] {
  const groupOf = new Map(sightings.map((one) => [one, { sightings: [one], keys: new Set(one.keys) }]));
  for (const [key, holders] of sortedGroups(sightings, ({ keys }) => keys)) {
    const betterKeys = ({ keys }: Group): string[] => [...keys].filter((other) => other[0] < key[0]);
    const groups = [...new Set(holders.map((one) => groupOf.get(one)!))];
    const ranks = groups.flatMap((group) => distinct(betterKeys(group).map((other) => other[0])));
    const areToldApart = new Set(ranks).size < ranks.length;
    const [largest, ...others] = groups
      .filter((group) => !areToldApart || betterKeys(group).length === 0)
      .sort((a, b) => b.sightings.length - a.sightings.length);
    for (const one of others.flatMap((group) => group.sightings)) {
      largest.sightings.push(one);
      for (const held of one.keys) largest.keys.add(held);
      groupOf.set(one, largest);
    }
  }
  return [...new Set(groupOf.values())];
}

/** Whether a claim says what a fuller one says: `2010` beside `2010-06`, or an amount without its currency. */
const follows = (claim: Claim, fuller: Claim): boolean =>
  claim.kind === 'date'
    ? fuller.normal.startsWith(`${claim.normal}-`)
    : claim.normal === fuller.normal && claim.unit === '' && fuller.unit !== '';

const surestFirst = (a: Claim, b: Claim): number =>
  b.confidence - a.confidence || compare(a.url, b.url) || compare(a.text, b.text) || compare(a.method, b.method);

/** The chance that not every page is wrong, were they independent. */
function factOf(claims: readonly Claim[], supporters: readonly Claim[]): Fact {
  const [{ kind, text, normal, unit }] = claims.toSorted(surestFirst);
  const sources = sortedGroups([...claims, ...supporters], ({ url }) => [url])
    .map(([, ofPage]) => ofPage.sort(surestFirst)[0])
    .sort(surestFirst)
    .map(({ url, text, confidence, method }) => ({ url, text, confidence, method }));
  const doubt = sources.reduce((product, { confidence }) => product * (1 - confidence), 1);
  const value = kind === 'number' || kind === 'money' ? Number(normal) : kind === 'date' ? normal : text;
  return { value, normal, unit, confidence: Number((1 - doubt).toFixed(4)), sources };
}

function attributeOf(claims: readonly Claim[]): Attribute {
  const alike = sortedGroups(claims, ({ normal, unit }) => [`${normal} ${unit}`]).map(([, same]) => same);
  const [{ kind, many }] = claims.toSorted(surestFirst);
  const kin = new Map(sortedGroups(alike, ([{ normal }]) => [kind === 'date' ? normal.slice(0, 4) : normal]));
  const facts = [...kin.values()]
    .flatMap((near) =>
      near
        .filter(([claim]) => !near.some(([other]) => follows(claim, other)))
        .map((same) => factOf(same, near.filter(([other]) => follows(other, same[0])).flat())),
    )
    .sort((a, b) => b.confidence - a.confidence || b.sources.length - a.sources.length);
  return { kind, values: many ? facts : facts.slice(0, 1), conflicts: many ? [] : facts.slice(1) };
}

function entityOf({ sightings, keys: held }: Group, isShared: (key: string) => boolean): Entity {
  const [{ type, url, values }] = sightings;
  const keys = [...held].sort();
  const claims = sightings.flatMap(({ url, values }) => values.map((value) => ({ ...value, url })));
  const attributes = sortedGroups(claims, ({ attribute }) => [attribute]).map(([name, all]) => [
    name,
    attributeOf(all),
  ]);
  const identity = keys.length === 0 ? [type, url, values] : isShared(keys[0]) ? keys : keys[0];
  return {
    id: hash('sha256', JSON.stringify(identity)).slice(0, 32),
    type,
    keys,
    attributes: Object.fromEntries(attributes) as Entity['attributes'],
    urls: distinct(sightings.map(({ url }) => url)),
  };
}

/** The entities, by id. Mentions that are connected by their keys may be merged apart from all others. */
export function mergeMentions(sightings: readonly Sighting[]): Entity[] {
  const groups = groupsOf(sightings);
  const holders = groupBy(groups, ({ keys }) => [...keys]);
  const entities = groups.map((group) => entityOf(group, (key) => holders.get(key)!.length > 1));
  return sortedGroups(entities, ({ id }) => [id]).map(([, [entity]]) => entity);
}
