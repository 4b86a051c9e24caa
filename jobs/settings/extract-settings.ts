import type { Selector } from '../../learn/features/selection.js';
import type { FilterExample } from '../../learn/word-filter.js';
import { UsageError } from '../../schemas/errors.js';
import type { ExtractSettings, WordFilter } from '../../schemas/records.js';
import type { Shelf } from '../../store/shelf.js';
import { checkLimits } from './limits.js';
import { readDomainWords } from '../records/domain-words.js';
import { filterExamples } from '../records/filter-examples.js';

export interface RecordOptions {
  /** The domain's words, or files of them. Values that have none of them are pruned. */
  readonly words?: string | readonly string[];
  /** Examples of wanted and unwanted records, or a table of them, to train a filter on. */
  readonly filter?: string | readonly FilterExample[];
  /** How the filter's words are selected. */
  readonly filterSelector?: Selector;
  /** Take every repeated region, not only the page's list. */
  readonly allRegions?: boolean;
  /** Files with corrected wrappers, which come before the learned ones. */
  readonly correct?: string | readonly string[];
}

export interface ExtractionOptions extends RecordOptions {
  /** Extract the records of relevant pages. Each of the other options implies it. */
  readonly extract?: boolean;
}

async function filterOf({ filter, filterSelector }: RecordOptions): Promise<WordFilter | undefined> {
  checkLimits({ filterSelector });
  if (filterSelector && filter === undefined) throw new UsageError('--filter-selector needs --filter.');
  if (filter === undefined) return undefined;
  const { trainFilter } = await import('../../learn/word-filter.js');
  return trainFilter(await filterExamples(filter), filterSelector);
}

/** The extract stage's settings, or nothing if it is not asked for. The corrections are put on the shelf. */
export async function extractSettingsOf(
  options: ExtractionOptions & { readonly entities?: unknown },
  shelf: Shelf,
): Promise<ExtractSettings | undefined> {
  const { extract, allRegions, correct, entities } = options;
  const [words, filter] = [
    options.words === undefined ? undefined : await readDomainWords(options.words),
    await filterOf(options),
  ];
  if (correct) await (await import('../wrappers.js')).shelveCorrections(shelf, correct);
  if (extract || words || filter || allRegions || correct)
    return { ...(words && { words }), ...(filter && { filter }), ...(allRegions && { allRegions }) };
  return entities ? { records: false } : undefined;
}
