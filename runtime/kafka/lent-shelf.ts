/** A process's shelf in its worker threads. They read its folder, and have the main thread write for them. */
import { randomUUID } from 'node:crypto';
import { BroadcastChannel } from 'node:worker_threads';
import { messageOf } from '../../schemas/errors.js';
import { FolderShelf, type Shelf } from '../../store/shelf.js';

interface Order {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  readonly content?: Uint8Array | string;
}
interface Receipt {
  readonly id: string;
  readonly failure?: string;
}

function channelFor<Heard>(folder: string, hear: (heard: Heard) => void): BroadcastChannel {
  const channel = new BroadcastChannel(folder);
  channel.onmessage = (event) => hear((event as { data: Heard }).data);
  return channel.unref();
}

/** Serves the threads that borrow a shelf, whose copy is in `folder`. Gives the function that ends this. */
export function lend(shelf: Shelf, folder: string): () => void {
  let isOpen = true;
  const answer = (receipt: Receipt): void => void (isOpen && channel.postMessage(receipt));
  const channel = channelFor(folder, ({ id, kind, name, content }: Order) => {
    (content === undefined ? shelf.remove(kind, name) : shelf.put(kind, name, content)).then(
      () => answer({ id }),
      (error: unknown) => answer({ id, failure: messageOf(error) }),
    );
  });
  return () => {
    isOpen = false;
    channel.close();
  };
}

export class BorrowedShelf extends FolderShelf {
  readonly #waiting = new Map<string, (failure?: string) => void>();
  readonly #channel: BroadcastChannel;

  constructor(folder: string) {
    super(folder);
    this.#channel = channelFor(folder, ({ id, failure }: Receipt) => this.#waiting.get(id)?.(failure));
  }

  override put(kind: string, name: string, content: Uint8Array | string): Promise<void> {
    return this.#order({ id: randomUUID(), kind, name, content });
  }

  override remove(kind: string, name: string): Promise<void> {
    return this.#order({ id: randomUUID(), kind, name });
  }

  async #order(order: Order): Promise<void> {
    this.#channel.postMessage(order);
    const failure = await new Promise<string | undefined>((resolve) => this.#waiting.set(order.id, resolve));
    this.#waiting.delete(order.id);
    if (failure !== undefined) throw new Error(failure);
  }
}
