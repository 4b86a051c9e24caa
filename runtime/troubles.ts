/** A failure that passes sooner, such as a new topic's lack of a leader, is not worth a word. */
const PATIENCE_MS = 3000;

/** What a process is waiting for, though it should not have to. The user is told when that begins and when it is over. */
export class Troubles {
  readonly #open = new Map<object, { readonly since: number; readonly cause: string }>();
  #hasComplained = false;

  constructor(private readonly say?: (news: string) => void) {}

  /** One that has lasted a while, if any has. */
  get lasting(): string | undefined {
    return [...this.#open.values()].find(({ since }) => performance.now() - since >= PATIENCE_MS)?.cause;
  }

  note(source: object, cause: string): void {
    this.#open.set(source, { since: this.#open.get(source)?.since ?? performance.now(), cause });
    if (this.#hasComplained || !this.lasting) return;
    this.#hasComplained = true;
    this.say?.(this.lasting);
  }

  clear(source: object): void {
    if (!this.#open.delete(source) || this.#open.size > 0 || !this.#hasComplained) return;
    this.#hasComplained = false;
    this.say?.('The wait is over.');
  }

  /** Counts some work as a trouble if it takes too long. */
  async watch<T>(work: Promise<T>, cause: string): Promise<T> {
    const timer = setInterval(() => this.note(work, cause), PATIENCE_MS).unref();
    try {
      return await work;
    } finally {
      clearInterval(timer);
      this.clear(work);
    }
  }
}
