import { toMarkdown } from '../../page/markdown.js';
import type { ExportedPage, IndexReader, Selection } from '../search-index.js';
import type { Backend } from './backend.js';
import { Duplicates } from './duplicates.js';
import { entitiesIn } from './entities.js';
import { attributesIn } from './facts.js';
import { findPages, similarPages } from './hits.js';
import { findImages } from './images.js';
import { changeOf, detailsOf, pageOf } from './stored.js';

async function* pagesIn(backend: Backend, selection: Selection): AsyncGenerator<ExportedPage> {
  const { since, markdown } = selection;
  const duplicates = new Duplicates(backend);
  for await (const batch of backend.selected(selection)) {
    const groups = await duplicates.groupsOf(batch);
    for (const [at, stored] of batch.entries()) {
      const details = detailsOf(stored);
      const { layout = '', headline } = details;
      const [leader] = groups[at];
      const leads = leader.id === stored.id;
      const change = since === undefined ? {} : { change: changeOf(stored, since) };
      yield Object.assign(
        change,
        pageOf(stored, details),
        markdown && { markdown: toMarkdown({ mainText: stored.text, layout, headline }) },
        { duplicateOf: leads ? null : leader.url, duplicates: leads ? groups[at].slice(1).map(({ url }) => url) : [] },
      );
    }
  }
}

/** All that is the same for every index: paging, near-duplicates, snippets, and the merging of entities. */
export const readerOver = (backend: Backend): IndexReader => ({
  cursor: () => backend.cursor(),
  find: (request) => findPages(backend, request),
  images: (request) => findImages(backend, request),
  similar: (id, limit) => similarPages(backend, id, limit),
  page: async (id) => (await backend.stored([id])).map((stored) => pageOf(stored))[0],
  rows: (ids) => backend.rows(ids),
  scan: (after) => backend.scan(after),
  pages: (selection) => pagesIn(backend, selection),
  changes: (since) => backend.changes(since),
  tallies: () => backend.tallies(),
  causes: (limit) => backend.causes(limit),
  countOf: (target) => backend.countOf(target),
  hosts: (limit) => backend.hosts(limit),
  entityTypes: async () =>
    Object.fromEntries([...(await attributesIn(backend))].map(([type, held]) => [type, held.map(({ name }) => name)])),
  entities: (type) => entitiesIn(backend, type),
  findEntities: async (request) => (await import('./entity-search.js')).findEntities(backend, request),
  close: () => backend.close(),
});
