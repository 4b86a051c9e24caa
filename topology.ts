/**
 * The dataflow, and the only place where stages are connected.
 *
 *   seeds ─► frontier ─► fetch ─► CAPTURE ─► clean ─► tokenize ─► encode ─► classify ─► extract ─► summarize ─► index
 *               ▲                                                                                      │
 *               ├──────────────────────────── links, with their evidence ──────────────────────────────┤
 *               └──────────────────────────── link models, ranks ◄── analyse ◄─────────────────────────┘
 *
 * A user's own stages stand before summarize.
 */
import { takeUntil, type Observable } from 'rxjs';
import type { Frontier } from './frontier/frontier.js';
import type { StrategyOptions, Subject } from './frontier/strategies/catalogue.js';
import type { Device, Model } from './learn/model.js';
import { addressOf, Flow, type FlowAddress, type Provisions } from './runtime/flow.js';
import { Amended } from './schemas/amended.js';
import type { Focus } from './schemas/focus.js';
import type { Forgotten } from './schemas/forgotten.js';
import type { Extraction, ExtractSettings } from './schemas/records.js';
import type { Message } from './schemas/stage.js';
import {
  Classified,
  Cleaned,
  Document,
  Encoded,
  Extracted,
  Response,
  Scored,
  Tokenized,
  type Indexed,
} from './schemas/topics.js';
import { capture, type Captured, type Log } from './stages/capture.js';
import type { Standards } from './stages/classify.js';
import type { Compared, Contender } from './stages/compare.js';
import { encode } from './stages/encode.js';
import { explain, type Explained } from './stages/explain.js';
import { fetch, type Answer, type Client } from './stages/fetch.js';
import { dueVisits, type Surroundings } from './stages/frontier.js';
import { index } from './stages/index.js';
import { tokenize } from './stages/tokenize.js';
import { importClassifier, isClassifierModule } from './store/classifier-module.js';
import type { AddedStage } from './store/folder.js';
import type { IndexAddress } from './store/index-address.js';
import { openWriter } from './store/indexes.js';
import { Labels } from './store/labels.js';
import { importStage } from './store/stage-module.js';

export interface ModelSettings {
  /** A model's file, or a user's classifier. */
  readonly model: string;
  readonly device: Device;
  readonly focus: Focus;
  /** Set if records are extracted from relevant pages. */
  readonly extract?: ExtractSettings;
  /** The user's own stages, in order. */
  readonly stages?: readonly AddedStage[];
}

/** Every thread loads this file, so the large stages are loaded only where they are opened. */
const load = {
  clean: () => import('./stages/clean.js'),
  classify: () => import('./stages/classify.js'),
  compare: () => import('./stages/compare.js'),
  extract: () => import('./stages/extract.js'),
  amend: () => import('./stages/amend.js'),
  summarize: () => import('./stages/summarize.js'),
  analyse: () => import('./stages/analyse.js'),
  strategies: () => import('./frontier/strategies/catalogue.js'),
  model: async (path: string, device: Device) => (await import('./store/model-file.js')).loadModel(path, device),
};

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

export function cleaning({ xhtml = false, source = false }): Flow<Response, Cleaned & { xhtml?: string }> {
  return Flow.from<Response>().stateless('clean', Response, async () => {
    const { clean, cleanWithXhtml } = await load.clean();
    return xhtml ? cleanWithXhtml() : clean({ source });
  });
}

export function classifying(settings: ModelSettings & { readonly explain?: boolean }): Flow<Response, Explained> {
  const { model: path, device, focus } = settings;
  const cleaned = cleaning({ source: settings.extract !== undefined || settings.stages !== undefined });
  const standards = ({ shelf }: Provisions): Standards => ({ focus, labels: new Labels(shelf) });
  if (isClassifierModule(path))
    return cleaned.stateless('classify', Cleaned, async (given) =>
      (await load.classify()).classifyWith(await importClassifier(path), standards(given)),
    );
  let loading: Promise<Model> | undefined;
  const model = (): Promise<Model> => (loading ??= load.model(path, device));
  const flow = cleaned
    .stateless('tokenize', Cleaned, async () => tokenize(await model()))
    .stateless('encode', Tokenized, async () => encode(await model()))
    .stateless('classify', Encoded, async (given) => (await load.classify()).classify(await model(), standards(given)));
  return settings.explain ? flow.stateless('explain', Classified, async () => explain(await model())) : flow;
}

export function comparing(models: readonly ModelSettings[]): Flow<Response, Compared> {
  const contender = async ({ model, device, focus }: ModelSettings): Promise<Contender> => ({
    model: await (isClassifierModule(model) ? importClassifier(model) : load.model(model, device)),
    focus,
  });
  return cleaning({}).stateless('compare', Cleaned, async ({ shelf }) =>
    (await load.compare()).compare(await Promise.all(models.map(contender)), new Labels(shelf)),
  );
}

export function extracting(settings: ExtractSettings): Flow<Response, Cleaned & Extraction> {
  return cleaning({ source: true }).stateless('extract', Cleaned, async ({ shelf }) =>
    (await load.extract()).extract<Cleaned>(settings, shelf),
  );
}

/** A page's way up to its summary: the model, then any extraction, then the user's own stages. */
function judging(settings: ModelSettings): Flow<Response, Amended> {
  const { extract, stages = [] } = settings;
  let flow: Flow<Response, Amended> = classifying(settings);
  if (extract)
    flow = flow.stateless('extract', Classified, async ({ shelf }) =>
      (await load.extract()).extract<Classified>(extract, shelf, { keepSource: stages.length > 0 }),
    );
  for (const [at, { name, module }] of stages.entries())
    flow = flow.stateless(name, Amended, async ({ shelf }) =>
      (await load.amend()).amend(await importStage(module), new Labels(shelf), { keepSource: at < stages.length - 1 }),
    );
  return flow;
}

/** All that follows the capture. A crawl, its recovery from a crash and a replay differ only in where they start to read. */
export function indexing(settings: ModelSettings & { readonly index: IndexAddress }): Flow<Response, Indexed> {
  const { extract, stages } = settings;
  const summarized = judging(settings).stateless<Amended, Document & Scored>(
    'summarize',
    stages ? Amended : extract ? Extracted : Classified,
    async ({ shelf }) =>
      (await load.summarize()).summarize({ wholePages: extract && shelf.names('entities').length > 0 }),
  );
  return summarized.feedBack(Scored).single('index', Document, async () => {
    const writer = await openWriter(settings.index);
    return { stage: index(writer), commit: (cursor) => writer.commit(cursor), close: () => writer.close() };
  });
}

/** On Kafka, what is learned from the links of the whole crawl has a stage of its own. In one process the frontier runs it. */
export function analysing(
  settings: StrategyOptions & Subject & { readonly forgotten?: readonly Forgotten[] },
): Flow<Scored, Scored> {
  return Flow.from<Scored>().single('analyse', Scored, async ({ shelf }) => {
    const plan = await (await load.strategies()).openPlan(settings);
    return (await load.analyse()).analyse(plan, shelf, settings.forgotten);
  });
}

/** One of the flows above, in the form that a runtime takes. */
export const slice = <Settings, In extends Message, Out extends Message>(
  flow: (settings: Settings) => Flow<In, Out>,
  settings: Settings,
): FlowAddress<In, Out> => addressOf(import.meta.url, flow, settings);
