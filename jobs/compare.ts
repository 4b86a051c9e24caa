import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Embedded } from '../runtime/embedded.js';
import { UsageError } from '../schemas/errors.js';
import { isOutcome, type Fetched, type Judgement } from '../schemas/topics.js';
import type { Warn } from '../store/capture-reader.js';
import { isCrawlFolder, shelfPath } from '../store/folder.js';
import { Labels } from '../store/labels.js';
import type { IndexReader } from '../store/search-index.js';
import { FolderShelf } from '../store/shelf.js';
import { comparing, slice } from '../topology.js';
import { alongside } from './input/alongside.js';
import { liveGenerationOf, openIndex } from './folder/collection.js';
import type { RunOptions } from './folder/indexer.js';
import { readSources } from './input/inputs.js';
import { checkLimits } from './settings/limits.js';
import { withControls } from './folder/open-controls.js';
import { refined, type RefineOptions } from './crawl/refine.js';
import { ChangeCounter, type Changes, type Opinion } from './replay/changes.js';
import { explained } from './replay/differences.js';
import { checkSources } from './replay.js';
import { inScratchFolder } from './scratch.js';
import { settleTopic, type Topic, type TopicOptions } from './settings/topic.js';

export interface CompareOptions extends Omit<TopicOptions, 'model'>, RunOptions, RefineOptions {
  /** A crawl's folder, or WARC and WACZ files. `-` is standard input. */
  readonly sources: string | readonly string[];
  /** Models' files, or users' classifiers. `about` adds one more. */
  readonly models?: readonly string[];
  readonly warn?: Warn;
  /** Called after each batch with the pages so far. */
  readonly onProgress?: (pages: number) => void;
}

export interface Comparison {
  /** False if `signal` stopped it. */
  readonly finished: boolean;
  readonly pages: number;
  readonly seconds: number;
  /** What the models are set against: a crawl's live generation or, for archives, the first model. */
  readonly baseline: string;
  readonly models: readonly ({ readonly description: string; readonly relevant: number } & Changes)[];
}

interface Contest {
  readonly topics: readonly (Topic & { readonly model: string })[];
  readonly baseline: Pick<Topic, 'focus' | 'description'>;
  readonly index: IndexReader | undefined;
  /** A folder's path. */
  readonly shelf: string;
}

const opinionOf = ({ verdict, label, relevance, probabilities }: Judgement): Opinion => ({
  outcome: verdict,
  label,
  relevance,
  probabilities,
});

async function runContest({ topics, baseline, index, shelf }: Contest, options: CompareOptions): Promise<Comparison> {
  const { threads, device = 'auto', signal, warn, onProgress } = options;
  const labels = new Labels(new FolderShelf(shelf));
  const entrants = topics.map(({ focus }) => ({
    counter: new ChangeCounter(baseline.focus, focus, labels),
    relevant: 0,
  }));
  const flipped = new Map<string, Fetched>();
  const runtime = await Embedded.start(
    slice(
      comparing,
      topics.map(({ model, focus }) => ({ model, focus, device })),
    ),
    { threads, shelf },
  );
  let pages = 0;
  try {
    for await (const batch of alongside(runtime, readSources([options.sources].flat(), warn), (fetched) => fetched)) {
      const rows = new Map((await index?.rows(batch.map(([{ visit }]) => visit.id)))?.map((row) => [row.id, row]));
      for (const [fetched, item] of batch) {
        const { id, url, position } = item.visit;
        // Of a page that was visited several times, only the copy in the index counts.
        if (isOutcome(item) || (index && rows.get(id)?.position !== position)) continue;
        pages++;
        const before = rows.get(id) ?? opinionOf(item.judgements[0]);
        entrants.forEach((entrant, at) => {
          const after = opinionOf(item.judgements[at]);
          if (after.outcome === 'relevant') entrant.relevant++;
          if (entrant.counter.add({ id, url, position, title: item.title }, { before, after }))
            flipped.set(id, fetched);
        });
      }
      const kept = new Set(entrants.flatMap(({ counter }) => counter.changes.flips.map(({ id }) => id)));
      for (const id of flipped.keys()) if (!kept.has(id)) flipped.delete(id);
      onProgress?.(pages);
      if (signal?.aborted) break;
    }
  } finally {
    await runtime.close();
  }
  const { seconds } = runtime.metrics;
  const models = [];
  for (const [at, { counter, relevant }] of entrants.entries()) {
    const { description, model } = topics[at];
    models.push({ description, relevant, ...(await explained(counter.changes, model, ({ id }) => flipped.get(id))) });
  }
  return { finished: !signal?.aborted, pages, seconds, baseline: baseline.description, models };
}

/** Says what each of several models would change, in one pass over captured pages. It writes nothing. */
export async function compare(options: CompareOptions): Promise<Comparison> {
  checkLimits(options);
  const { models = [], about, topic, minRelevance } = options;
  const sources = [options.sources].flat();
  checkSources(sources);
  const dir = sources.length === 1 && isCrawlFolder(sources[0]) ? sources[0] : undefined;
  const ways = [...models.map((model) => ({ model, topic })), ...(about ? [{ about }] : [])];
  if (ways.length < (dir ? 1 : 2))
    throw new UsageError('Give two models to compare, with --model or --about. With a crawl, one is enough.');

  return inScratchFolder(async (scratch) => {
    const topics = [];
    for (const [at, way] of ways.entries()) {
      const given = (await settleTopic({ ...way, minRelevance }))!;
      const settled = (dir && (await refined(dir, given, options))) || given;
      const model = typeof settled.model === 'string' ? settled.model : join(scratch, `${at}.dowser`);
      if (typeof settled.model !== 'string') writeFileSync(model, settled.model);
      topics.push({ ...settled, model });
    }
    const shelf = shelfPath(scratch);
    if (!dir) return runContest({ topics, baseline: topics[0], index: undefined, shelf }, options);
    // A cluster's labels are on Kafka, which this process's threads do not read.
    await withControls(dir, (controls) => new Labels(controls.shelf).copyTo(new FolderShelf(shelf)));
    const index = await openIndex(dir);
    return runContest({ topics, baseline: liveGenerationOf(dir), index, shelf }, options).finally(() => index.close());
  });
}
