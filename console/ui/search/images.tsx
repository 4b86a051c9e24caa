import { urlOf, useReading, type Input } from '../api.js';
import { say } from '../language.js';
import { Empty, Loaded, type View } from '../parts.js';
import { linkTo } from '../place.js';
import { offsetIn, Pager } from './pager.js';

const PER_PAGE = 24;

/** Only saved copies are shown, so that looking at results sends nothing to any site. */
export function Images({ request, query }: { request: Input<'GET /api/search/images'>; query: URLSearchParams }): View {
  return (
    <Loaded reading={useReading('GET /api/search/images', { ...request, offset: offsetIn(query), limit: PER_PAGE })}>
      {({ images, more }) =>
        images.length === 0 ? (
          <Empty title={say('These pages have no images')}>{say('Try other words, or fewer filters.')}</Empty>
        ) : (
          <div class="stack">
            {images.some(({ copy }) => !copy) && (
              <p class="advice">{say('Only saved images can be shown. To save them, crawl with --images.')}</p>
            )}
            <div class="gallery">
              {images.map(({ url, alt, copy, page }) => (
                <a class="card" href={linkTo('page', { id: page.id })} title={url}>
                  {copy ? (
                    <img src={urlOf('GET /api/images/:id', { id: copy })} alt={alt} loading="lazy" />
                  ) : (
                    <span class="unsaved">{alt || url.split('/').at(-1)}</span>
                  )}
                  <small>{page.title || page.url}</small>
                </a>
              ))}
            </div>
            <Pager query={query} size={PER_PAGE} more={more} />
          </div>
        )
      }
    </Loaded>
  );
}
