/** Adding archives and other crawls to a folder's capture, in a way that can be taken up again. */
import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { Embedded } from '../../runtime/embedded.js';
import { isOutcome, type Fetched } from '../../schemas/topics.js';
import { STANDARD_INPUT } from '../../store/archive/index.js';
import type { Warn } from '../../store/capture-reader.js';
import { shelfPath, type Generation } from '../../store/folder.js';
import type { Shelf } from '../../store/shelf.js';
import { classifying, slice } from '../../topology.js';
import { alongside } from '../input/alongside.js';
import { modelPathOf } from '../folder/generations.js';
import type { RunOptions } from '../folder/indexer.js';
import { statOf } from '../input/paths.js';
import { readSources } from '../input/inputs.js';

export interface ImportOptions extends RunOptions {
  /** Keep only the pages that the model finds relevant. */
  readonly onlyRelevant?: boolean;
  readonly warn?: Warn;
}

export interface Destination {
  readonly dir: string;
  readonly shelf: Shelf;
  /** Adds to the capture, once it has room. */
  append(visits: readonly Fetched[], stop: AbortSignal): Promise<unknown>;
}

const KIND = 'imports';
const VERSION = 1;

/** A visit that was read, or nothing in its place if it is not to be kept. */
type Sifted = AsyncIterable<readonly (Fetched | undefined)[]>;

export class Imports {
  /** How many of the sources' visits have been dealt with, over all runs. */
  done: number;
  /** Names this very work. A pipe, or a crawl that may have changed, is read afresh each time. */
  readonly #name: string | undefined;

  constructor(
    private readonly destination: Destination,
    private readonly sources: readonly string[],
    private readonly generation: Generation,
    private readonly options: ImportOptions,
  ) {
    const files = sources.map((source) => (source === STANDARD_INPUT ? undefined : statOf(source)));
    const work = [
      options.onlyRelevant && generation.fingerprint,
      files.map((file, at) => file && [realpathSync(sources[at]), file.size, file.mtimeMs]),
    ];
    this.#name = files.every((file) => file?.isFile()) ? hash('sha256', JSON.stringify(work)) : undefined;
    const noted = this.#name && destination.shelf.get(KIND, this.#name);
    this.done = noted ? (JSON.parse(new TextDecoder().decode(noted)) as { done: number }).done : 0;
  }

  readonly run = async (stop: AbortSignal): Promise<void> => {
    for await (const batch of this.options.onlyRelevant ? this.#relevant() : this.#all()) {
      if (stop.aborted) return;
      await this.destination.append(
        batch.filter((fetched) => fetched !== undefined),
        stop,
      );
      this.done += batch.length;
    }
  };

  /** Notes how many visits had been dealt with when the capture was last synced. */
  async note(done: number): Promise<void> {
    const { sources } = this;
    if (this.#name)
      await this.destination.shelf.put(KIND, this.#name, JSON.stringify({ version: VERSION, sources, done }));
  }

  async *#unread(): AsyncGenerator<Fetched> {
    let toSkip = this.done;
    for await (const fetched of readSources(this.sources, this.options.warn)) {
      if (this.options.onlyRelevant && fetched.visit.purpose === 'robots') continue;
      if (toSkip-- <= 0) yield fetched;
    }
  }

  async *#all(): Sifted {
    for await (const fetched of this.#unread()) yield [fetched];
  }

  async *#relevant(): Sifted {
    const { destination, generation, options } = this;
    const settings = {
      model: modelPathOf(destination.dir, generation),
      focus: generation.focus,
      device: options.device ?? 'auto',
    };
    const runtime = await Embedded.start(slice(classifying, settings), {
      threads: options.threads,
      shelf: shelfPath(destination.dir),
    });
    try {
      for await (const batch of alongside(runtime, this.#unread(), (fetched) => fetched))
        yield batch.map(([fetched, item]) =>
          !isOutcome(item) && item.judgement.verdict === 'relevant' ? fetched : undefined,
        );
    } finally {
      await runtime.close();
    }
  }
}
