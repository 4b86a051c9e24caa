interface Entries<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map holds under a key. The first time, it is made and put there. */
export function entryOf<Key, Value>(map: Entries<Key, Value>, key: Key, make: (key: Key) => NoInfer<Value>): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

/** A function that works out its answer for each key once. */
export function remembered<Key, Value>(workOut: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => entryOf(answers, key, workOut);
}

/** The same for objects, each of whose answers is kept for as long as it lives. */
export function onceEach<Key extends object, Value>(workOut: (key: Key) => Value): (key: Key) => Value {
  const answers = new WeakMap<Key, Value>();
  return (key) => entryOf(answers, key, workOut);
}
