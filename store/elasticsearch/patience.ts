import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../schemas/errors.js';
import { explained, mayPass } from './connection.js';

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 5000;
const WARN_AFTER_MS = 5000;
const WARN_EVERY_MS = 60_000;

/** Waits for a server that is busy or away, for as long as it takes. Nothing is dropped: the stream stalls instead. */
export class Patience {
  #warnedAt = -Infinity;

  constructor(
    private readonly url: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Repeats an attempt until it gives no reason to. The waits double, and are jittered so that writers spread out. */
  async until(attempt: () => Promise<string | undefined>): Promise<void> {
    const since = performance.now();
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      const trouble = await attempt().catch((error: unknown) => {
        if (!mayPass(error)) throw explained(this.url, error);
        return messageOf(explained(this.url, error));
      });
      if (trouble === undefined) return;
      const now = performance.now();
      if (now - since > WARN_AFTER_MS && now - this.#warnedAt > WARN_EVERY_MS) {
        this.#warnedAt = now;
        process.emitWarning(`${trouble} Indexing waits for it, and nothing is lost.`);
      }
      await setTimeout(wait * (0.5 + Math.random() / 2), undefined, { signal: this.signal });
    }
  }
}
