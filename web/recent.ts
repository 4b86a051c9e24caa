/** A map that forgets what was set longest ago once it holds too much. */
export class Recent<Key, Value> extends Map<Key, Value> {
  constructor(
    private readonly most: number,
    private readonly onForgotten?: (value: Value) => void,
  ) {
    super();
  }

  override set(key: Key, value: Value): this {
    if (!this.delete(key) && this.size >= this.most) {
      // Half at a time, since finding the first key is slow just after others were deleted.
      for (const [old, forgotten] of [...this].slice(0, Math.ceil(this.most / 2))) {
        this.delete(old);
        this.onForgotten?.(forgotten);
      }
    }
    return super.set(key, value);
  }
}
