/**
 * One process at a time writes a folder's capture and frontier. Others leave orders for it on the shelf, which last
 * until they are carried out.
 */
import { randomUUID } from 'node:crypto';
import type { Shelf } from '../../store/shelf.js';
import type { Forgotten, Whereabouts } from './controls.js';

export type Order =
  | { readonly kind: 'pause'; readonly paused: boolean }
  | { readonly kind: 'seed'; readonly urls: readonly string[] }
  | { readonly kind: 'rejudge'; readonly visits: readonly Whereabouts[] }
  | { readonly kind: 'adopt'; readonly generation: number }
  | { readonly kind: 'forget'; readonly forgotten: Forgotten };

export type Placed<Kind extends Order['kind'] = Order['kind']> = Extract<Order, { kind: Kind }> & {
  readonly name: string;
};

const KIND = 'orders';
const VERSION = 1;

export class Orders {
  constructor(private readonly shelf: Shelf) {}

  /** Gives the order's name. Names sort by time. */
  async place(order: Order): Promise<string> {
    const name = `${(performance.timeOrigin + performance.now()).toFixed(3)}-${randomUUID()}`;
    await this.#put(name, order);
    return name;
  }

  /** The orders of some kinds that have yet to be carried out, the oldest first. */
  open<Kind extends Order['kind']>(...kinds: Kind[]): Placed<Kind>[] {
    return this.shelf
      .names(KIND)
      .sort()
      .flatMap((name) => {
        const order = this.#read(name);
        return order && !order.failure && kinds.includes(order.kind as Kind)
          ? [{ ...order, name } as Placed<Kind>]
          : [];
      });
  }

  /** Ends an order. A failure stays for the one who placed it to read. */
  close({ name, ...order }: Placed, failure?: string): Promise<void> {
    return failure ? this.#put(name, { ...order, failure }) : this.withdraw(name);
  }

  withdraw(name: string): Promise<void> {
    return this.shelf.remove(KIND, name);
  }

  stateOf(name: string): 'open' | 'done' | { readonly failure: string } {
    const order = this.#read(name);
    return !order ? 'done' : order.failure ? { failure: order.failure } : 'open';
  }

  #read(name: string): (Order & { failure?: string }) | undefined {
    const stored = this.shelf.get(KIND, name);
    return stored && (JSON.parse(new TextDecoder().decode(stored)) as Order);
  }

  #put(name: string, order: object): Promise<void> {
    return this.shelf.put(KIND, name, JSON.stringify({ version: VERSION, ...order }));
  }
}
