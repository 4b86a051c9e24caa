import type { ComponentChildren } from 'preact';
import { urlOf, useReading } from '../api.js';
import { say } from '../language.js';
import { Empty, Form, Loaded, type View } from '../parts.js';
import { go, linkTo } from '../place.js';
import { Entities } from './entities.js';
import { FACETS, Facets } from './facets.js';
import { Hits } from './hits.js';
import { Images } from './images.js';
import { offsetIn, Pager } from './pager.js';

const PER_PAGE = 10;
const FORMATS = { jsonl: 'JSON Lines', csv: 'CSV', xml: 'XML' } as const;

export function SearchView({ query }: { query: URLSearchParams }): View {
  const [q, kind, type] = [query.get('q') ?? '', query.get('kind'), query.get('type')];
  const request = { q, ...Object.fromEntries(FACETS.map((facet) => [facet, query.getAll(facet)])) };
  const offset = offsetIn(query);
  const pages = useReading('GET /api/search', {
    ...request,
    ...(type && { q: '' }),
    offset: (kind ?? type) ? 0 : offset,
    limit: PER_PAGE,
    facets: 'true',
  });
  const types = useReading('GET /api/entity-types', {}).data ?? {};
  const tab = (name: string, to: { kind?: string; type?: string }): ComponentChildren => (
    <a
      href={linkTo('search', { kind: to.kind, type: to.type, offset: undefined }, query)}
      aria-current={(to.kind ?? null) === kind && (to.type ?? null) === type ? 'page' : undefined}
    >
      {name}
    </a>
  );

  return (
    <>
      <Form
        class="search"
        onSubmit={(field) => go(linkTo('search', { q: field('q') || undefined, offset: undefined }, query))}
      >
        <input
          key={q}
          name="q"
          type="search"
          defaultValue={q}
          aria-label={say('Search')}
          autofocus
          placeholder={
            type ? say('Words, or conditions on: {}', types[type]?.join(', ') ?? '') : say('Words, or "a phrase"')
          }
        />
        <button class="primary">{say('Search')}</button>
      </Form>
      <div class="heading">
        <nav class="tabs">
          {tab(say('Pages'), {})}
          {tab(say('Images'), { kind: 'images' })}
          {Object.keys(types).map((name) => tab(name, { type: name }))}
        </nav>
        <p class="row muted">
          {say(type ? 'Export every entity:' : 'Export every relevant page:')}
          {Object.entries(FORMATS).map(([format, name]) => (
            <a
              href={urlOf('GET /api/export', { format: format as keyof typeof FORMATS, type: type ?? undefined })}
              download
            >
              {name}
            </a>
          ))}
        </p>
      </div>
      {type ? (
        <Entities type={type} q={q} query={query} />
      ) : (
        <Loaded reading={pages}>
          {({ hits, total, more, facets }) =>
            total === 0 ? (
              <Empty title={say('No page matches')}>
                {query.size > 0 ? (
                  <a href={linkTo('search')}>{say('Show every relevant page')}</a>
                ) : (
                  <a href={linkTo('label')}>{say('No page is relevant so far. Label a few to teach the model.')}</a>
                )}
              </Empty>
            ) : (
              <div class="sided">
                <Facets facets={facets!} query={query} />
                {kind === 'images' ? (
                  <Images request={request} query={query} />
                ) : (
                  <div class="stack">
                    <p class="muted">{say('Pages found: {}', total)}</p>
                    <Hits hits={hits} />
                    <Pager query={query} size={PER_PAGE} more={more} />
                  </div>
                )}
              </div>
            )
          }
        </Loaded>
      )}
    </>
  );
}
