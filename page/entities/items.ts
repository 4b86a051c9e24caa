/** What a page declares for machines: JSON-LD, microdata and RDFa, as one kind of item. */
import { isTag, isText, type AnyNode, type Element } from 'domhandler';
import { entryOf } from '../../schemas/remembered.js';

export interface Item {
  /** Types and properties go by their last part, in lower case: `http://schema.org/Book` is `book`. */
  readonly types: readonly string[];
  readonly properties: Map<string, (string | Item)[]>;
}

const MAX_NESTING = 16;
const MAX_TEXT = 1000;

const termOf = (name: string): string => name.replace(/^.*[/#:]/, '').toLowerCase();

export function addProperty({ properties }: Item, name: string, value: string | Item): void {
  entryOf(properties, name, () => []).push(value);
}

/** A node's text, or as much of it as is more than any value. */
export function textOf(node: AnyNode): string {
  if (isText(node)) return node.data.replace(/\s+/g, ' ');
  let text = '';
  for (const child of isTag(node) ? node.children : []) if (text.length < MAX_TEXT) text += textOf(child);
  return text;
}

export const valueOf = (element: Element): string =>
  element.attribs.content ??
  element.attribs.datetime ??
  element.attribs.value ??
  (element.name === 'link' ? (element.attribs.href ?? '') : textOf(element));

function valuesOf(json: unknown, byId: Map<string, Item>, depth: number): (string | Item)[] {
  if (typeof json === 'string' || typeof json === 'number') return [String(json)];
  if (typeof json !== 'object' || json === null || depth > MAX_NESTING) return [];
  if (Array.isArray(json)) return json.flatMap((one) => valuesOf(one, byId, depth + 1));
  const { '@id': id, '@type': type, '@value': literal, ...rest } = json as Record<string, unknown>;
  if (literal !== undefined) return valuesOf(literal, byId, depth + 1);
  // All that is said under one id is said of one item, wherever in the graph it stands.
  const item = (typeof id === 'string' && byId.get(id)) || { types: [], properties: new Map() };
  if (typeof id === 'string') byId.set(id, item);
  (item.types as string[]).push(...[type].flat().flatMap((name) => (typeof name === 'string' ? termOf(name) : [])));
  for (const [name, value] of Object.entries(rest)) {
    for (const one of name === '@context' ? [] : valuesOf(value, byId, depth + 1)) addProperty(item, termOf(name), one);
  }
  return [item];
}

/** Sites leave line breaks in strings, commas after last members, and comment marks around it all. */
export function itemsOfJsonLd(source: string): Item[] {
  const json = source.slice(Math.max(0, source.search(/\{|\[\s*\{/)), source.lastIndexOf('}') + 1);
  const mended = json.replace(/\p{Cc}/gu, ' ').replace(/, *(?=[}\]])/g, '');
  try {
    const parsed: unknown = JSON.parse(mended.startsWith('[') ? `${mended}]` : `[${mended}]`);
    return valuesOf(parsed, new Map(), 0).filter((value) => typeof value !== 'string');
  } catch {
    return [];
  }
}

/** Adds what an element's microdata or RDFa says to `scope`, and gives the item that it starts, if any. */
export function readMarkup(element: Element, scope: Item): Item | undefined {
  const { itemscope, itemtype, itemprop, typeof: rdfaType, property } = element.attribs;
  const type = itemtype ?? rdfaType ?? itemscope;
  const item = type === undefined ? undefined : { types: type.split(/\s+/).map(termOf), properties: new Map() };
  const names = itemprop ?? (scope.types.length > 0 && !/^(og|fb):/.test(property ?? '') ? property : undefined);
  for (const name of names?.split(/\s+/) ?? []) addProperty(scope, termOf(name), item ?? valueOf(element));
  if (item && !names) addProperty(scope, '', item);
  return item;
}

/** An item and all those within it, each once. */
export function everyItem(root: Item): Item[] {
  const items = new Set([root]);
  for (const { properties } of items) {
    for (const value of [...properties.values()].flat()) if (typeof value !== 'string') items.add(value);
  }
  return [...items];
}
