import { pathToFileURL } from 'node:url';
import { UsageError } from '../../schemas/errors.js';
import { byRelevance } from './best-first.js';
import type { LinkScorer } from './link-scorer.js';

export interface StrategyOptions {
  /** A strategy's name, or a module whose default export is a `LinkScorer`. */
  readonly strategy?: string;
}

export async function openScorer({ strategy = 'default' }: StrategyOptions): Promise<LinkScorer> {
  if (strategy === 'default') return byRelevance;
  if (!/\.[cm]?js$/.test(strategy)) throw new UsageError(`There is no strategy "${strategy}".`);
  return ((await import(pathToFileURL(strategy).href)) as { default: LinkScorer }).default;
}
