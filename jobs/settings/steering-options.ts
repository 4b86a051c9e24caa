import type { Budget } from '../../frontier/budget.js';
import { Bulletin, type Bearings } from '../../frontier/bulletin.js';
import { parseEngine } from '../../frontier/meta-search/engine-address.js';
import { parseDomains } from '../../frontier/reach/domains.js';
import type { ReachOptions } from '../../frontier/reach/reach.js';
import { Scope, type ScopeRules } from '../../frontier/scope.js';
import { openScorer, type StrategyOptions } from '../../frontier/strategies/catalogue.js';
import { parseLevels } from '../../frontier/strategies/levels.js';
import { isScorerModule } from '../../frontier/strategies/names.js';
import type { Shelf } from '../../store/shelf.js';
import { modulePath, trusted } from '../../store/user-module.js';
import { namesOf } from './index.js';
import { SCOPE } from './table.js';

export interface SteeringOptions extends StrategyOptions, ScopeRules, Budget, ReachOptions {
  /** False lifts the scope rules that the crawl remembers. */
  readonly scope?: boolean;
  /** Recorded pages, whose links the strategy learns from before it starts: crawls' folders, WARC files or tables. */
  readonly learnFrom?: string | readonly string[];
  /** Search engines to take seeds from: `searxng:URL`, `opensearch:URL`, or an address with `{searchTerms}` in it. */
  readonly engine?: string | readonly string[];
  /** Is told of an engine that fails. */
  readonly warn?: (message: string) => void;
}

const RULES = namesOf(SCOPE).filter((name) => name !== 'scope');

/** Refuses options that cannot be right, before anything is written. */
export async function checkSteering(options: SteeringOptions): Promise<void> {
  new Scope(options);
  parseDomains(options.postTo);
  parseLevels([options.levels ?? []].flat());
  [options.engine ?? []].flat().forEach(parseEngine);
  if (options.strategy && isScorerModule(options.strategy)) trusted(options.strategy);
  await openScorer(options);
}

function given<Name extends keyof SteeringOptions>(
  options: SteeringOptions,
  names: readonly Name[],
): Pick<SteeringOptions, Name> {
  const entries = names.filter((name) => options[name] !== undefined).map((name) => [name, options[name]]);
  return Object.fromEntries(entries) as Pick<SteeringOptions, Name>;
}

export const bearingsOf = (options: SteeringOptions): Bearings => ({
  rules: given(options, RULES),
  strategy: given(options, ['strategy', 'tunnelDepth', 'levels']),
});

/**
 * Adds the scope rules and the strategy that a crawl remembers, so that going on with it never widens it by oversight.
 * Each that is given replaces the one of its name, and is remembered in turn.
 */
export async function withBearings<Options extends SteeringOptions>(options: Options, shelf: Shelf): Promise<Options> {
  const bulletin = new Bulletin(shelf);
  const kept = bulletin.read('bearings') ?? bearingsOf({});
  const { strategy } = options;
  const now = bearingsOf({
    ...options,
    strategy: strategy && isScorerModule(strategy) ? modulePath(strategy) : strategy,
  });
  const bearings = {
    rules: { ...(options.scope !== false && kept.rules), ...now.rules },
    strategy: { ...(!strategy && kept.strategy), ...now.strategy },
  };
  if (JSON.stringify(bearings) !== JSON.stringify(kept)) await bulletin.post('bearings', bearings);
  return { ...options, ...bearings.rules, ...bearings.strategy };
}
