import { useReading, type Answer } from '../api.js';
import { percent, say } from '../language.js';
import { Address, Empty, Loaded, type View } from '../parts.js';
import { offsetIn, Pager } from './pager.js';

type Fact = Answer<'GET /api/search/entities'>['hits'][number]['attributes'][string]['values'][number];

const PER_PAGE = 10;

function Value({
  fact: { value, unit, confidence, sources },
  isConflict = false,
}: {
  fact: Fact;
  isConflict?: boolean;
}): View {
  return (
    <details>
      <summary>
        {value} {unit} <small class="muted">{percent(confidence)}</small>{' '}
        {isConflict && <span class="tag conflict">{say('conflict')}</span>}
      </summary>
      {sources.map(({ url }) => (
        <Address url={url} />
      ))}
    </details>
  );
}

export function Entities({ type, q, query }: { type: string; q: string; query: URLSearchParams }): View {
  return (
    <Loaded reading={useReading('GET /api/search/entities', { type, q, offset: offsetIn(query), limit: PER_PAGE })}>
      {({ hits, more }) =>
        hits.length === 0 ? (
          <Empty title={say('No entity matches')}>{say('Try other words, or a condition such as year:>2005.')}</Empty>
        ) : (
          <div class="stack">
            {hits.map(({ id, attributes }) => (
              <dl class="card facts" key={id}>
                {Object.entries(attributes).map(([name, { values, conflicts }]) => (
                  <>
                    <dt>{name}</dt>
                    <dd>
                      {values.map((fact) => (
                        <Value fact={fact} />
                      ))}
                      {conflicts.map((fact) => (
                        <Value fact={fact} isConflict />
                      ))}
                    </dd>
                  </>
                ))}
              </dl>
            ))}
            <Pager query={query} size={PER_PAGE} more={more} />
          </div>
        )
      }
    </Loaded>
  );
}
