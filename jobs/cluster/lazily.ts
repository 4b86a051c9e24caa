/** The library's functions for Kafka. Its client is loaded only when one is called. */
import type { DeadLetterOptions, ListedLetter } from './dead-letters.js';
import type { StageOptions } from './stage.js';

/** Runs some stages of a crawl on Kafka, through all its runs, until `signal` aborts. It waits for a crawl that has yet to begin. */
export const stage = async (options: StageOptions): Promise<void> => (await import('./stage.js')).serveStages(options);

/** The messages that a crawl's stages could not read, or failed on. Those of discarded generations are left out. */
export async function* deadLetters(options: DeadLetterOptions): AsyncGenerator<ListedLetter> {
  yield* (await import('./dead-letters.js')).listLetters(options);
}
