import { concatMap } from 'rxjs';
import { treeOfText } from '../page/entities/text-tree.js';
import { Extractor } from '../page/records/extractor.js';
import { treeOf } from '../page/tree.js';
import type { Extraction, ExtractSettings } from '../schemas/records.js';
import { mapPages, pagesOf, type Stage } from '../schemas/stage.js';
import { NO_SOURCE, type Cleaned, type Judgement } from '../schemas/topics.js';
import { entityReader } from '../store/entity-model.js';
import type { Shelf } from '../store/shelf.js';
import { WrapperStore } from '../store/wrappers.js';

type Extractable = Cleaned & { readonly judgement?: Judgement };

/** Finds the records and entities of each page that was not judged irrelevant. Its source goes on only if asked for. */
export function extract<In extends Extractable>(
  settings: ExtractSettings,
  shelf: Shelf,
  { keepSource = false } = {},
): Stage<In, In & Extraction> {
  const wrappers = new WrapperStore(shelf);
  const extractor = new Extractor(settings, wrappers.rulesOf);
  const currentReader = entityReader(shelf);
  return concatMap(async (batch) => {
    const relevant = pagesOf(batch).filter(({ judgement }) => !judgement || judgement.verdict === 'relevant');
    const marked = relevant.filter(({ source }) => source.length > 0);
    const trees = new Map(marked.map((one) => [one, { url: one.visit.url, tree: treeOf(one.source) }]));
    const records = settings.records === false ? [] : extractor.extract([...trees.values()]);
    await wrappers.save();
    const read = currentReader();
    return mapPages(batch, (one) => ({
      ...one,
      source: keepSource ? one.source : NO_SOURCE,
      records: records[marked.indexOf(one)] ?? [],
      mentions: read && relevant.includes(one) ? read(trees.get(one)?.tree ?? treeOfText(one.page), one.visit.url) : [],
    }));
  });
}
