/** Pages as entities are read from them. */
import { outlineOf, type Outline } from '../../page/entities/outline.js';
import { treeOfText } from '../../page/entities/text-tree.js';
import { readResponse } from '../../page/response.js';
import { sourceOf } from '../../page/source.js';
import { treeOf } from '../../page/tree.js';
import type { EntityType } from '../../schemas/entity-types.js';
import { isOutcome, type Fetched } from '../../schemas/topics.js';
import type { IndexReader } from '../../store/search-index.js';
import type { Controls } from '../folder/controls.js';

/** Nothing, if the visit gave no page. `url` is a file's, where the visit has none. */
export async function outlineOfVisit(
  fetched: Fetched,
  types: readonly EntityType[],
  url = fetched.visit.url,
): Promise<Outline | undefined> {
  if (isOutcome(fetched)) return undefined;
  const source = sourceOf(fetched);
  if (isOutcome(source)) return undefined;
  if (source.format === 'html') return outlineOf(treeOf(source.utf8), url, types);
  const read = await readResponse(fetched);
  return isOutcome(read) ? undefined : outlineOf(treeOfText(read.page), url, types);
}

/** The captured copy of each relevant page. */
export async function* relevantVisits(
  index: IndexReader,
  controls: Controls,
): AsyncGenerator<{ readonly id: string; readonly fetched: Fetched }> {
  for await (const row of index.scan()) {
    const fetched = row.outcome === 'relevant' && (await controls.visitAt(row));
    if (fetched) yield { id: row.id, fetched };
  }
}
