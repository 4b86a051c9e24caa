import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { DowserError, UsageError } from '../../schemas/errors.js';
import { replaceFile } from '../../store/durable.js';
import {
  generationPath,
  indexAddressOf,
  liveGeneration,
  lockPath,
  readManifest,
  updateManifest,
  type Generation,
} from '../../store/folder.js';
import { indexServerAt, movedTo, type IndexServer } from '../../store/index-address.js';
import { trustServers } from '../../store/server-trust.js';
import { createIndex, dropIndex, makeLive } from '../../store/indexes.js';
import type { Shelf } from '../../store/shelf.js';
import { tryLock } from '../../store/sqlite.js';
import { settleStages, type AddStageOptions } from '../settings/added-stages.js';
import { prepareExtraction, type ExtractionOptions } from '../crawl/extraction.js';
import type { Topic } from '../settings/topic.js';

export const MODEL_FILE = 'model.dowser';

export const modelPathOf = (dir: string, { id, model }: Generation): string => resolve(generationPath(dir, id), model);

/** The same topic with other extraction and stages. Its fingerprint is the model's, and a hash for each of these. */
function equipped(topic: Topic, extract: Topic['extract'], added: Topic['stages']): Topic {
  const stages = added?.length ? added : undefined;
  const hashes = [extract, stages].flatMap((part) => (part ? hash('sha256', JSON.stringify(part)) : []));
  return { ...topic, extract, stages, fingerprint: [topic.fingerprint.split('+')[0], ...hashes].join('+') };
}

/** A folder's generations. Several processes may work on them, each on its own. */
export class Generations {
  constructor(readonly dir: string) {}

  get all(): readonly Generation[] {
    return readManifest(this.dir).generations;
  }

  get live(): Generation | undefined {
    return liveGeneration(readManifest(this.dir));
  }

  numbered(id: number): Generation {
    const generation = this.all.find((known) => known.id === id);
    if (generation) return generation;
    throw new UsageError(`${this.dir} has no generation ${id}. It has: ${this.all.map(({ id }) => id).join(', ')}.`);
  }

  /** What a run is to look for. What it does not say of the model, extraction or stages stays as the live generation has it. */
  async topicFor(
    given: Topic | undefined,
    options: ExtractionOptions & AddStageOptions,
    shelf: Shelf,
  ): Promise<Topic | undefined> {
    const [asked, added] = [await prepareExtraction(options, shelf), await settleStages(options)];
    const { live } = this;
    const topic = given ?? (live && (asked ?? added) && this.topicOf(live));
    if (!topic) return undefined;
    // Asking for entities alone does not stop a crawl's records.
    const extract = asked?.records === false ? (live?.extract ?? asked) : (asked ?? live?.extract);
    return equipped(topic, extract, added ?? live?.stages);
  }

  topicOf(generation: Generation): Topic {
    const { model, description, focus, extract, stages, fingerprint } = generation;
    return {
      model: model === MODEL_FILE ? readFileSync(modelPathOf(this.dir, generation)) : model,
      description,
      focus,
      extract,
      stages,
      fingerprint,
    };
  }

  /** Whether a generation is sure to judge as a topic would. A user's code may change with no change to its file. */
  #judgesAs(generation: Generation, { model, stages }: Topic): boolean {
    const own = this.topicOf(generation).model;
    return !stages && typeof model !== 'string' && typeof own !== 'string' && model.equals(own);
  }

  /** Keeps the indexes on the server at an address, or says where their server has moved to. */
  keepIndexesAt(url: string): void | Promise<void> {
    const name = basename(resolve(this.dir));
    const { index } = updateManifest(this.dir, (before) => ({ index: this.serverAt(url, name, before.index) }));
    trustServers([index!.url]);
  }

  /** Indexes cannot move to a server once a folder holds some. */
  protected serverAt(url: string, name: string, before: IndexServer | undefined): IndexServer {
    if (this.all.length === 0) return indexServerAt(url, name);
    if (before) return movedTo(url, before);
    throw new UsageError(
      `${this.dir} keeps its own index. To copy it to a server: dowser replay ${this.dir} --dir NEW --index URL, with a topic.`,
    );
  }

  /** The latest generation of a topic that is not the live one. */
  spareFor({ fingerprint }: Topic): Generation | undefined {
    const { generations, live } = readManifest(this.dir);
    return generations.findLast((known) => known.fingerprint === fingerprint && known.id !== live);
  }

  /** The generation for a replay to build: an earlier one of the same model, if that `goesOn`, or else a new one in its place. */
  async toBuild(topic: Topic, goesOn: (spare: Generation) => boolean | Promise<boolean>): Promise<Generation> {
    const spare = this.spareFor(topic);
    if (spare && this.#judgesAs(spare, topic) && (await goesOn(spare))) return spare;
    const generation = await this.create(topic);
    if (spare) await this.discard(spare);
    return generation;
  }

  /** Starts a generation with an empty index. A folder's first is live at once. */
  async create({ model, ...topic }: Topic): Promise<Generation> {
    // Its number is taken first, so that no other process takes the same.
    const { numbered: id } = updateManifest(this.dir, ({ numbered }) => ({ numbered: numbered + 1 }));
    const folder = generationPath(this.dir, id);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    if (typeof model !== 'string') replaceFile(join(folder, MODEL_FILE), model);
    const generation = { id, model: typeof model === 'string' ? model : MODEL_FILE, ...topic };
    try {
      await createIndex(indexAddressOf(this.dir, id));
    } catch (error) {
      rmSync(folder, { recursive: true });
      updateManifest(this.dir, ({ numbered }) => ({ numbered: numbered === id ? id - 1 : numbered }));
      throw error;
    }
    updateManifest(this.dir, ({ generations }) => ({ generations: [...generations, generation] }));
    if (!this.live) await this.adopt(generation);
    return generation;
  }

  /** If undoing would have gone back to it, it now goes to `earlier`. */
  async discard(generation: Generation, earlier: number | null = null): Promise<void> {
    const { id } = generation;
    const unlock = this.lock(generation);
    try {
      updateManifest(this.dir, ({ generations, live, previous }) => {
        if (id === live) throw new UsageError(`Generation ${id} is live. Adopt another before you discard it.`);
        return {
          generations: generations.filter((known) => known.id !== id),
          previous: previous === id ? earlier : previous,
        };
      });
      await dropIndex(indexAddressOf(this.dir, id));
    } finally {
      unlock();
    }
    rmSync(generationPath(this.dir, id), { recursive: true, force: true });
  }

  /** Moves the pointer. The generation must have caught up with the capture. */
  async adopt({ id }: Generation): Promise<void> {
    await makeLive(indexAddressOf(this.dir, id));
    updateManifest(this.dir, ({ live }) => (live === id ? {} : { live: id, previous: live }));
  }

  /** Takes the right to write a generation's index, and gives its release. */
  lock({ id }: Generation): () => void {
    const unlock = tryLock(lockPath(generationPath(this.dir, id)), 0);
    if (unlock) return unlock;
    throw new DowserError(`Generation ${id} of ${this.dir} is in use by a crawl or replay. Wait for it, or stop it.`);
  }
}
