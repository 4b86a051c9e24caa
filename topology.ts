/**
 * The dataflow, and the only place where stages are connected.
 *
 *     seeds ─► frontier ─► fetch ─► CAPTURE ─► clean ─► tokenize ─► encode ─► classify ─► summarize ─► index
 *                 ▲                                                                           │
 *                 └────────────────────────── links, with their evidence ─────────────────────┘
 */
import { takeUntil, type Observable } from 'rxjs';
import type { Frontier } from './frontier/frontier.js';
import type { Device, Model } from './learn/model.js';
import { addressOf, Flow, type FlowAddress } from './runtime/flow.js';
import type { Focus } from './schemas/focus.js';
import type { Message } from './schemas/stage.js';
import { Classified, Cleaned, Document, Encoded, Response, Scored, Tokenized, type Indexed } from './schemas/topics.js';
import { capture, type Captured, type Log } from './stages/capture.js';
import { classify, classifyWith } from './stages/classify.js';
import { clean, cleanWithXhtml } from './stages/clean.js';
import { encode } from './stages/encode.js';
import { explain, type Explained } from './stages/explain.js';
import { fetch, type Answer, type Client } from './stages/fetch.js';
import { dueVisits, type Surroundings } from './stages/frontier.js';
import { index } from './stages/index.js';
import { summarize } from './stages/summarize.js';
import { tokenize } from './stages/tokenize.js';
import { importClassifier, isClassifierModule } from './store/classifier-module.js';
import { loadModel } from './store/model-file.js';

export interface ModelSettings {
  /** A model's file, or a user's classifier. */
  readonly model: string;
  readonly device: Device;
  readonly focus: Focus;
}

/** All that comes before the capture. These stages share a thread: a queue between them would break politeness. */
export function acquiring(
  frontier: Frontier,
  surroundings: Surroundings,
  client: Client,
  log: Log,
  stop: Observable<unknown>,
): Observable<Captured<Answer>> {
  return dueVisits(frontier, surroundings).pipe(takeUntil(stop), fetch(client), capture(log));
}

export function cleaning({ xhtml = false }): Flow<Response, Cleaned & { xhtml?: string }> {
  return Flow.from<Response>().stateless('clean', Response, xhtml ? cleanWithXhtml : clean);
}

export function classifying(settings: ModelSettings & { readonly explain?: boolean }): Flow<Response, Explained> {
  const { model: path, device, focus } = settings;
  if (isClassifierModule(path)) {
    return cleaning({}).stateless('classify', Cleaned, async () => classifyWith(await importClassifier(path), focus));
  }
  let loading: Promise<Model> | undefined;
  const model = (): Promise<Model> => (loading ??= loadModel(path, device));
  const flow = cleaning({})
    .stateless('tokenize', Cleaned, async () => tokenize(await model()))
    .stateless('encode', Tokenized, async () => encode(await model()))
    .stateless('classify', Encoded, async () => classify(await model(), focus));
  return settings.explain ? flow.stateless('explain', Classified, async () => explain(await model())) : flow;
}

/** All that follows the capture. A crawl, its recovery from a crash and a replay differ only in where they start to read. */
export function indexing(settings: ModelSettings & { readonly index: string }): Flow<Response, Indexed> {
  return classifying(settings)
    .stateless('summarize', Classified, summarize)
    .feedBack(Scored)
    .single('index', Document, async () => {
      const { SqliteIndexWriter } = await import('./store/sqlite-index-writer.js');
      const writer = new SqliteIndexWriter(settings.index);
      return { stage: index(writer), commit: (cursor) => writer.commit(cursor), close: () => writer.close() };
    });
}

/** One of the flows above, in the form that a runtime takes. */
export const slice = <Settings, In extends Message, Out extends Message>(
  flow: (settings: Settings) => Flow<In, Out>,
  settings: Settings,
): FlowAddress<In, Out> => addressOf(import.meta.url, flow, settings);
