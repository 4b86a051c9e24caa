import { entryOf } from './remembered.js';

/** The items under each of their keys, in the order in which keys and items came. */
export function groupBy<Item, Key>(items: Iterable<Item>, keysOf: (item: Item) => readonly Key[]): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) entryOf(groups, key, () => []).push(item);
  }
  return groups;
}
