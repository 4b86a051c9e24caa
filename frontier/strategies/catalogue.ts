/** From the way a user names a strategy to its scorer. */
import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { Guide } from '../../learn/links/guide.js';
import { topicTerms } from '../../learn/topic-terms.js';
import { UsageError } from '../../schemas/errors.js';
import type { Focus } from '../../schemas/focus.js';
import { didYouMean } from '../../schemas/suggest.js';
import { isClassifierModule } from '../../store/classifier-module.js';
import { readModel } from '../../store/model-file.js';
import { importModule, isModule } from '../../store/user-module.js';
import { bestFirst, breadthFirst, DEFAULT_TUNNEL_DEPTH, trail, withinTunnel } from './best-first.js';
import { blend, either } from './compose.js';
import { defaultStrategy } from './default.js';
import { genetic } from './genetic.js';
import { levels, parseLevels } from './levels.js';
import { coCitation, hits, pageRank } from './link-analysis.js';
import type { LinkScorer } from './link-scorer.js';
import { STRATEGY_NAMES, type StrategyName } from './names.js';
import { Reader } from './reading.js';
import { qBayes, qLearning } from './reinforcement.js';
import type { Plan } from './strategy.js';

export interface StrategyOptions {
  /** A strategy's name, or a module whose default export is a `LinkScorer` or a function that makes one from a `Kit`. */
  readonly strategy?: string;
  /** The most off-topic pages in a row that are gone through. For `tunnelling` it is 12, and others have no limit. */
  readonly tunnelDepth?: number;
  /** For `levels`: how many a site has, as `N` or `DOMAIN=N`. It is 4 unless given. */
  readonly levels?: number | string | readonly (number | string)[];
}

/** A model's file or a user's classifier, and what counts as relevant. */
export interface Subject {
  readonly model: string;
  readonly focus: Focus;
}

/** What a user's scorer can be built from. */
export interface Kit {
  /** A built-in strategy, made for the crawl's topic. */
  readonly strategy: (name: StrategyName) => LinkScorer;
  readonly blend: typeof blend;
  readonly either: typeof either;
}

const STRATEGIES: Record<StrategyName, (reader: Reader, options: StrategyOptions) => LinkScorer> = {
  default: defaultStrategy,
  'breadth-first': () => breadthFirst,
  'best-first': bestFirst,
  tunnelling: (reader, { tunnelDepth = DEFAULT_TUNNEL_DEPTH }) =>
    withinTunnel(either('tunnelling', [bestFirst(reader), trail]), tunnelDepth),
  pagerank: () => pageRank,
  hits: () => hits,
  'co-citation': () => coCitation,
  'q-bayes': qBayes,
  'q-learning': qLearning,
  levels: (reader, options) => levels(reader, parseLevels([options.levels ?? []].flat())),
  genetic,
};

async function importScorer(path: string, kit: Kit): Promise<LinkScorer> {
  const loaded = (await importModule(path, 'scorer')).default as LinkScorer | ((kit: Kit) => LinkScorer) | undefined;
  const scorer = typeof loaded === 'function' ? loaded(kit) : loaded;
  if (typeof scorer?.name === 'string' && typeof scorer.score === 'function') return scorer;
  throw new UsageError(`${path} must export by default an object with a name and a score function.`);
}

export async function openScorer(
  options: StrategyOptions,
  reader = new Reader(() => new Guide()),
): Promise<LinkScorer> {
  const { strategy: typed = 'default', tunnelDepth } = options;
  const strategy = (name: string): LinkScorer => {
    if (Object.hasOwn(STRATEGIES, name)) return STRATEGIES[name as StrategyName](reader, options);
    throw new UsageError(
      `There is no strategy "${name}".${didYouMean(name, STRATEGY_NAMES)} Use ${STRATEGY_NAMES.join(', ')}, or a module of your own.`,
    );
  };
  const scorer = isModule(typed) ? await importScorer(typed, { strategy, blend, either }) : strategy(typed);
  return tunnelDepth === undefined ? scorer : withinTunnel(scorer, tunnelDepth);
}

/** What the frontier needs of a model: a reader of links, the topic in words, and a name for the two. */
export async function readSubject({
  model,
  focus,
}: Subject): Promise<{ reader: Reader; terms: string[]; topic: string }> {
  const parameters = isClassifierModule(model) ? undefined : await readModel(model);
  return {
    reader: new Reader(() => new Guide(parameters && { parameters, focus })),
    terms: parameters ? topicTerms(parameters, focus) : [],
    topic: `${crc32(await readFile(model))} ${focus.labels.join()}`,
  };
}

export async function openPlan(settings: StrategyOptions & Subject): Promise<Plan> {
  const { reader, topic } = await readSubject(settings);
  return { scorer: await openScorer(settings, reader), topic };
}
