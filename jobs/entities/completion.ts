/** Fills in what entities lack from the other pages that mention them, until nothing is added. */
import { mentionsAbout, namesakesOf } from '../../learn/entities/about.js';
import type { EntityReader } from '../../learn/entities/reader.js';
import type { Entity, Mention } from '../../schemas/entities.js';
import { anchorsOf, type EntityType } from '../../schemas/entity-types.js';
import { groupBy } from '../../schemas/group-by.js';
import type { IndexReader, IndexWriter } from '../../store/search-index.js';
import { requestId } from '../../web/url.js';
import type { Controls } from '../folder/controls.js';
import { outlineOfVisit } from './pages.js';

export interface Completion {
  readonly entities: number;
  /** How many of them still lack an attribute. */
  readonly incomplete: number;
  /** How many times a page was added to an entity. */
  readonly added: number;
  readonly rounds: number;
}

export interface Collection {
  readonly index: IndexReader;
  readonly writer: IndexWriter;
  readonly controls: Controls;
  readonly signal?: AbortSignal;
}

const HITS = 10;
const PAGES_A_PHRASE = 50;

const isIncomplete = (type: EntityType, { attributes }: Entity): boolean =>
  type.attributes.some(({ name }) => !Object.hasOwn(attributes, name));

/** Each spelling of the entity's names and identifiers. */
function phrasesOf(type: EntityType, { attributes }: Entity): string[] {
  const facts = anchorsOf(type).flatMap(({ name }) => (Object.hasOwn(attributes, name) ? attributes[name].values : []));
  const spellings = facts.flatMap(({ sources }) =>
    sources.map(({ text }) => text.toLowerCase().replace(/["“”]/g, ' ')),
  );
  return [...new Set(spellings)];
}

async function urlsWith(index: IndexReader, phrase: string): Promise<string[]> {
  const { hits } = await index.find({ query: `"${phrase}"`, limit: HITS });
  return hits.flatMap(({ url, duplicates }) => [url, ...duplicates]).slice(0, PAGES_A_PHRASE);
}

/** A mention that says nothing more, and joins nothing more, than a new one is dropped for it. */
const isWithin = (old: Mention, added: Mention): boolean =>
  old.type === added.type &&
  old.keys.every((key) => added.keys.includes(key)) &&
  old.values.every((value) =>
    added.values.some(({ attribute, normal }) => attribute === value.attribute && normal === value.normal),
  );

async function completeType(
  type: EntityType,
  reader: EntityReader,
  { index, writer, controls, signal }: Collection,
): Promise<Completion> {
  /** An entity is searched for again only once its keys or names have changed. */
  const searched = new Set<string>();
  for (let rounds = 1, added = 0; ; rounds++) {
    const entities: Entity[] = [];
    for await (const entity of index.entities(type.name)) entities.push(entity);
    const incomplete = entities.filter((entity) => isIncomplete(type, entity));

    const leads: (readonly [url: string, entity: Entity])[] = [];
    for (const entity of incomplete.filter(({ keys }) => keys.length > 0)) {
      for (const phrase of phrasesOf(type, entity)) {
        const search = `${entity.keys.join()} ${phrase}`;
        if (searched.has(search) || signal?.aborted) continue;
        searched.add(search);
        for (const url of await urlsWith(index, phrase)) if (!entity.urls.includes(url)) leads.push([url, entity]);
      }
    }

    const [before, namesakes] = [added, namesakesOf(type, entities)];
    for (const [url, ofPage] of groupBy(leads, ([url]) => [url])) {
      const page = signal?.aborted ? undefined : await index.page(requestId(url));
      const fetched = page && (await controls.visitAt(page));
      const outline = fetched && (await outlineOfVisit(fetched, reader.types));
      if (!outline) continue;
      const found = mentionsAbout(
        reader.impressionOf(outline, type),
        [...new Set(ofPage.map(([, entity]) => entity))],
        namesakes,
      );
      if (found.length === 0) continue;
      await writer.setMentions(page.id, [
        ...page.mentions.filter((old) => !found.some((one) => isWithin(old, one))),
        ...found,
      ]);
      added += found.length;
    }
    await writer.commit(0);
    if (added === before) return { entities: entities.length, incomplete: incomplete.length, added, rounds };
  }
}

export async function completeAll(reader: EntityReader, collection: Collection): Promise<Record<string, Completion>> {
  const completions: Record<string, Completion> = {};
  for (const type of reader.types) completions[type.name] = await completeType(type, reader, collection);
  return completions;
}
