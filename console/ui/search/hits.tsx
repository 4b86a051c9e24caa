import type { Answer } from '../api.js';
import { day, languageName, named, say } from '../language.js';
import { Address, type View } from '../parts.js';
import { linkTo } from '../place.js';

type Hit = Answer<'GET /api/search'>['hits'][number];

function Snippet({ snippet, highlights }: Pick<Hit, 'snippet' | 'highlights'>): View {
  const cuts = [0, ...highlights.flat(), snippet.length];
  const pieces = cuts.slice(1).map((end, at) => snippet.slice(cuts[at], end));
  return <p>{pieces.map((piece, at) => (at % 2 ? <mark>{piece}</mark> : piece))}</p>;
}

export function Hits({ hits }: { hits: readonly Hit[] }): View {
  return (
    <ol class="hits">
      {hits.map(({ id, url, title, label, language, date, fetchedAt, duplicates, snippet, highlights }) => (
        <li key={id}>
          <h3>
            <a href={linkTo('page', { id })}>{title || url}</a>
          </h3>
          <Address url={url} />
          <Snippet snippet={snippet} highlights={highlights} />
          <p class="row muted">
            <span class="tag">{named(label)}</span>
            <span>{languageName(language)}</span>
            <span>{day(date ?? fetchedAt)}</span>
          </p>
          {duplicates.length > 0 && (
            <details>
              <summary class="muted">{say('Near-duplicates: {}', duplicates.length)}</summary>
              {duplicates.map((other) => (
                <Address url={other} />
              ))}
            </details>
          )}
        </li>
      ))}
    </ol>
  );
}
