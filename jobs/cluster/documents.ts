import type { Shelf } from '../../store/shelf.js';

/** A shelf's JSON documents of one kind. */
export class Documents<T> {
  readonly #parsed = new Map<string, { readonly stamp: string; readonly value: T }>();

  constructor(
    private readonly shelf: Shelf,
    readonly kind: string,
  ) {}

  get(name: string | number = this.kind): T | undefined {
    const key = String(name);
    const stamp = this.shelf.stamp(this.kind, key);
    if (stamp === undefined) return void this.#parsed.delete(key);
    if (this.#parsed.get(key)?.stamp !== stamp)
      this.#parsed.set(key, {
        stamp,
        value: JSON.parse(new TextDecoder().decode(this.shelf.get(this.kind, key))) as T,
      });
    return this.#parsed.get(key)!.value;
  }

  entries(): [name: string, value: T][] {
    return this.shelf.names(this.kind).map((name) => [name, this.get(name)!]);
  }

  all(): T[] {
    return this.entries().map(([, value]) => value);
  }

  /** A kind that has only one document needs no name. */
  put(value: T, name: string | number = this.kind): Promise<void> {
    return this.shelf.put(this.kind, String(name), JSON.stringify(value));
  }

  remove(name: string | number = this.kind): Promise<void> {
    return this.shelf.remove(this.kind, String(name));
  }
}
