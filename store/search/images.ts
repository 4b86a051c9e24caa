import type { Phrase } from '../../page/query.js';
import { Words } from '../../page/words.js';
import type { Image } from '../../schemas/page.js';
import type { ImageHit, SearchRequest } from '../search-index.js';
import type { Backend } from './backend.js';
import { searchFor } from './hits.js';
import { detailsOf } from './stored.js';

/** Images are put in order within each so many pages, so that a later page of results never changes an earlier one. */
const PAGES_A_ROUND = 20;
const IMAGES_A_PAGE = 6;
const MAX_PAGES = 5120;

/** How many of the phrases an image's description or file name holds; and a half for having a description. */
function fitOf({ url, alt }: Image, phrases: readonly Phrase[]): number {
  const terms = new Words(`${alt} ${url.slice(url.lastIndexOf('/'))}`).terms().toString('latin1');
  return phrases.filter(({ inTitle }) => terms.includes(inTitle)).length + (alt ? 0.5 : 0);
}

async function imagesOf(backend: Backend, ids: readonly string[], phrases: readonly Phrase[]): Promise<ImageHit[]> {
  const pages = (await backend.stored(ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const fittest = (a: { fit: number }, b: { fit: number }): number => b.fit - a.fit;
  return pages
    .flatMap((page) =>
      (detailsOf(page).images ?? [])
        .map((image) => ({ image, page, fit: fitOf(image, phrases) }))
        .sort(fittest)
        .slice(0, IMAGES_A_PAGE),
    )
    .sort(fittest)
    .map(({ image, page: { id, url, title } }) => ({ ...image, page: { id, url, title } }));
}

/** The images of the best pages, each once, and first those whose own words match. */
export async function findImages(
  backend: Backend,
  request: SearchRequest,
): Promise<{ images: ImageHit[]; more: boolean }> {
  const { offset = 0, limit } = request;
  const found = new Map<string, ImageHit>();
  const { places, criteria } = await searchFor(backend, { ...request, facets: false }, PAGES_A_ROUND, true);
  for (let read = 0; found.size <= offset + limit && read < MAX_PAGES; read += PAGES_A_ROUND) {
    const ids = (await places(read + PAGES_A_ROUND)).slice(read).map(({ id }) => id);
    if (ids.length === 0) break;
    for (const image of await imagesOf(backend, ids, criteria.phrases))
      if (!found.has(image.url)) found.set(image.url, image);
  }
  return { images: [...found.values()].slice(offset, offset + limit), more: found.size > offset + limit };
}
