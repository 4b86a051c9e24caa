import { learnFrom, simulateCrawl, type Recording } from '../frontier/simulation.js';
import { openPlan, openScorer, type StrategyOptions } from '../frontier/strategies/catalogue.js';
import { STRATEGY_NAMES } from '../frontier/strategies/names.js';
import { DowserError, UsageError } from '../schemas/errors.js';
import type { Scored } from '../schemas/topics.js';
import { isModule, trusted } from '../store/user-module.js';
import type { InputOptions } from './input/each-input.js';
import { checkLimits } from './settings/limits.js';
import { readRecording } from './crawl/recording.js';
import { readSeeds } from './input/seeds.js';
import type { SteeringOptions } from './settings/steering-options.js';
import { withSubject } from './settings/subject.js';
import type { TopicOptions } from './settings/topic.js';

export interface SimulateOptions
  extends InputOptions, TopicOptions, Omit<StrategyOptions, 'strategy'>, Pick<SteeringOptions, 'learnFrom' | 'warn'> {
  /** Names, or modules. Without them, all the built-in strategies are compared. */
  readonly strategy?: string | readonly string[];
  /** Addresses, or files of them. Without them, the recorded crawl's own seeds, or else its first page. */
  readonly seed?: string | readonly string[];
  /** Where each simulated crawl stops, if it has not found every relevant page before. */
  readonly maxPages?: number;
  /** Is told of each strategy's result as it comes. */
  readonly onResult?: (result: Harvest) => void;
}

export interface Harvest {
  readonly strategy: string;
  readonly fetched: number;
  readonly found: number;
  /** The share of fetches that were relevant, up to the one that found three quarters of the targets or, if none did, of all. */
  readonly harvestRate: number;
  readonly fetchesToRecall: number | null;
  /** For each relevant page found, the number of the fetch that found it. */
  readonly foundAt: readonly number[];
}

export interface Simulation {
  /** The recorded pages that links lead to from the seeds, and those of them that the model calls relevant. */
  readonly pages: number;
  readonly targets: number;
  readonly harvests: readonly Harvest[];
}

const RECALL = 0.75;

const isRelevant = ({ judgement }: Scored): boolean => judgement.verdict === 'relevant';

/** Other tools record no depth, so that all their pages seem to be seeds. */
function recordedSeeds(recording: Recording): string[] {
  const seeds = [...recording.keys()].filter((url) => recording.get(url)!.visit.depth === 0);
  return seeds.length === recording.size ? seeds.slice(0, 1) : seeds;
}

function reachable(recording: Recording, seeds: readonly string[]): Scored[] {
  const urls = new Set(seeds);
  for (const url of urls) for (const link of recording.get(url)!.links) if (recording.has(link.url)) urls.add(link.url);
  return [...urls].map((url) => recording.get(url)!);
}

function harvestOf(strategy: string, crawl: Iterable<Scored>, targets: number, maxPages: number): Harvest {
  const foundAt: number[] = [];
  let fetched = 0;
  for (const page of crawl) {
    fetched++;
    if (isRelevant(page)) foundAt.push(fetched);
    if (fetched >= maxPages || foundAt.length === targets) break;
  }
  const needed = Math.ceil(RECALL * targets);
  const fetchesToRecall = foundAt.at(needed - 1) ?? null;
  const harvestRate = fetchesToRecall ? needed / fetchesToRecall : foundAt.length / fetched;
  return { strategy, fetched, found: foundAt.length, harvestRate, fetchesToRecall, foundAt };
}

/** Crawls recorded pages with several strategies, offline, and gives the harvest of each. */
export async function simulate(options: SimulateOptions): Promise<Simulation> {
  const { strategy: names = STRATEGY_NAMES, maxPages = Infinity, learnFrom: earlier } = options;
  checkLimits(options);
  for (const strategy of [names].flat()) {
    if (isModule(strategy)) trusted(strategy);
    await openScorer({ ...options, strategy });
  }
  const given = await readSeeds([options.seed ?? []].flat(), options.warn);

  return withSubject(options, [options.inputs].flat()[0], async (subject) => {
    const { recording, finalOf } = await readRecording(options, subject);
    const lessons = earlier && (await readRecording({ ...options, inputs: earlier }, subject)).recording;
    const seeds = given.length > 0 ? given.map(finalOf).filter((url) => recording.has(url)) : recordedSeeds(recording);
    if (seeds.length === 0) throw new UsageError('No seed is among the recorded pages. Name one that is with --seed.');
    const pages = reachable(recording, seeds);
    const targets = pages.filter(isRelevant).length;
    if (targets === 0)
      throw new DowserError(
        `None of the ${pages.length} pages that the seeds lead to is relevant. Give other seeds or another topic.`,
      );

    const harvests: Harvest[] = [];
    for (const strategy of [names].flat()) {
      const plan = await openPlan({ ...options, ...subject, strategy });
      const crawl = simulateCrawl(recording, seeds, plan, lessons ? learnFrom(lessons, plan) : undefined);
      harvests.push(harvestOf(plan.scorer.name, crawl, targets, maxPages));
      options.onResult?.(harvests.at(-1)!);
    }
    return { pages: pages.length, targets, harvests };
  });
}
