/** A function that works out its answer for each object once, for as long as the object lives. */
export function onceEach<Key extends object, Value>(workOut: (key: Key) => Value): (key: Key) => Value {
  const answers = new WeakMap<Key, Value>();
  return (key) => answers.get(key) ?? answers.set(key, workOut(key)).get(key)!;
}
