import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { UsageError } from '../../schemas/errors.js';
import { replaceFile } from '../../store/durable.js';
import { generationPath, indexAddressOf, updateManifest, type Generation } from '../../store/folder.js';
import { createIndex, dropIndex, makeLive } from '../../store/indexes.js';
import { trustServers } from '../../store/server-trust.js';
import { Generations, MODEL_FILE, modelPathOf } from '../folder/generations.js';
import type { Topic } from '../settings/topic.js';
import { CLUSTER_VERSION, MODELS } from './catalog.js';
import type { ClusterCrawl } from './cluster-crawl.js';
import { analyserOf, wiringOf } from './flows.js';

/** Time for the workers to hear that a generation is gone, and to finish what they hold of it. */
const LETTING_GO_MS = 5000;

/** The generations of a crawl on Kafka. The control topic is the truth, and the folder follows it for those who only read. */
export class ClusterGenerations extends Generations {
  constructor(
    private readonly crawl: ClusterCrawl,
    dir: string,
  ) {
    super(dir);
    this.#mirror();
    crawl.catalog.changes.subscribe(() => this.#mirror());
  }

  override async keepIndexesAt(url: string): Promise<void> {
    const { catalog, layout, setup } = this.crawl;
    const index = this.serverAt(url, layout.name, setup.index);
    if (JSON.stringify(index) !== JSON.stringify(setup.index)) await catalog.setup.put({ ...setup, index });
    this.#mirror();
  }

  override async create({ model, ...topic }: Topic): Promise<Generation> {
    const { crawl, dir } = this;
    const { catalog, shelf, topics } = crawl;
    const id = crawl.setup.numbered + 1;
    const generation = { id, model: typeof model === 'string' ? model : MODEL_FILE, ...topic };
    await catalog.setup.put({ ...crawl.setup, version: CLUSTER_VERSION, numbered: id });
    try {
      mkdirSync(generationPath(dir, id), { recursive: true });
      await createIndex(indexAddressOf(dir, id));
      const wirings = await Promise.all([wiringOf(crawl, generation), analyserOf(crawl, generation)]);
      await topics.ensure(wirings.flatMap(({ plans }) => plans));
    } catch (error) {
      if (crawl.setup.numbered === id) await catalog.setup.put({ ...crawl.setup, numbered: id - 1 });
      throw error;
    }
    if (typeof model !== 'string') await shelf.put(MODELS, String(id), model);
    await catalog.generations.put(generation, id);
    if (!catalog.live.get()) await this.adopt(generation);
    this.#mirror();
    return generation;
  }

  override async discard({ id }: Generation, earlier: number | null = null): Promise<void> {
    const { catalog, shelf, topics, layout } = this.crawl;
    const live = catalog.live.get()!;
    if (id === live.id) throw new UsageError(`Generation ${id} is live. Adopt another before you discard it.`);
    const wasActive = catalog.active.some((active) => active.id === id);
    if (id === live.previous) await catalog.live.put({ ...live, previous: earlier });
    await catalog.generations.remove(id);
    await Promise.all([catalog.building.remove(id), shelf.remove(MODELS, String(id))]);
    if (wasActive) await setTimeout(LETTING_GO_MS);
    await dropIndex(indexAddressOf(this.dir, id));
    await topics.remove(layout.stage(id, ''));
    rmSync(generationPath(this.dir, id), { recursive: true, force: true });
    this.#mirror();
  }

  override async adopt({ id }: Generation): Promise<void> {
    const { catalog } = this.crawl;
    await makeLive(indexAddressOf(this.dir, id));
    const during = (await this.crawl.isRunning()) ? catalog.run.get()!.id : undefined;
    const live = catalog.live.get();
    if (live?.id !== id)
      await catalog.live.put({ id, previous: live?.id ?? null, adoption: (live?.adoption ?? 0) + 1, during });
    this.#mirror();
  }

  #mirror(): void {
    const { catalog, setup, shelf, layout, brokers } = this.crawl;
    const generations = catalog.generations.all().sort((a, b) => a.id - b.id);
    for (const generation of generations) {
      const path = modelPathOf(this.dir, generation);
      // Any other path would let whoever writes the topic write anywhere.
      const isLacking = generation.model === MODEL_FILE && !existsSync(path);
      const model = isLacking && shelf.get(MODELS, String(generation.id));
      mkdirSync(generationPath(this.dir, generation.id), { recursive: true });
      if (model) replaceFile(path, model);
    }
    const { id: live = null, previous = null } = catalog.live.get() ?? {};
    if (setup.index) trustServers([setup.index.url]);
    const cluster = { brokers: brokers.addresses, name: layout.name };
    updateManifest(this.dir, () => ({
      generations,
      live,
      previous,
      numbered: setup.numbered,
      index: setup.index,
      cluster,
    }));
  }
}
