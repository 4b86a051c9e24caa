import { call, useAction, useReading } from './api.js';
import { day, languageName, moment, named, percent, say } from './language.js';
import { Card, Loaded, Trouble, type View } from './parts.js';
import { go, linkTo } from './place.js';
import { Reader, type Page } from './reader.js';

const POLL_MS = 300;

async function forget(target: string): Promise<void> {
  if (!confirm(say('Remove {} for good, from the capture too? This cannot be undone.', target))) return;
  let task = await call('POST /api/forget', { target });
  while (task.state === 'running') {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    task = await call('GET /api/tasks/:id', { id: task.id });
  }
  if (task.error) throw new Error(task.error);
  go(linkTo('search'));
}

function Details({ page, reload }: { page: Page; reload: () => void }): View {
  const { id, url, outcome, given, probabilities, language, author, date, fetchedAt, keywords } = page;
  const { run, busy, failure } = useAction(reload);
  const facts = [
    [say('Outcome'), named(outcome)],
    [say('Author'), author],
    [say('Date'), date && day(date)],
    [say('Language'), language && languageName(language)],
    [say('Fetched'), moment(fetchedAt)],
    [say('Keywords'), keywords.join(', ')],
  ];
  const choose = (label: string): void =>
    run(() => (label === given ? call('DELETE /api/labels/:id', { id }) : call('PUT /api/labels/:id', { id, label })));
  const { hostname } = new URL(url);
  return (
    <>
      <Card title={say('Details')}>
        <dl class="facts">
          {facts.map(
            ([name, value]) =>
              value && (
                <>
                  <dt>{name}</dt>
                  <dd>{value}</dd>
                </>
              ),
          )}
        </dl>
      </Card>
      <Card title={say('Your label')} aside={<span class="muted">{say('The model’s odds')}</span>}>
        <div class="choices">
          {Object.entries({ other: 0, ...probabilities }).map(([label, probability]) => (
            <button aria-pressed={label === given} disabled={busy} onClick={() => choose(label)}>
              <span>{named(label)}</span>
              <span class="muted">{percent(probability)}</span>
            </button>
          ))}
        </div>
        <p class="row">
          <button class="quiet danger" disabled={busy} onClick={() => run(() => forget(url))}>
            {say('Forget this page')}
          </button>
          {hostname && (
            <button class="quiet danger" disabled={busy} onClick={() => run(() => forget(hostname))}>
              {say('Forget its host')}
            </button>
          )}
        </p>
        <Trouble failure={failure} />
      </Card>
    </>
  );
}

export function PageView({ id }: { id: string }): View {
  const page = useReading('GET /api/pages/:id', { id });
  const similar = useReading('GET /api/pages/:id/similar', { id });
  return (
    <Loaded reading={page}>
      {(shown) => (
        <div class="studied">
          <Reader page={shown} />
          <div class="stack">
            <Details page={shown} reload={page.reload} />
            <Card title={say('Similar pages')}>
              <Loaded reading={similar}>
                {(hits) =>
                  hits.length === 0 ? (
                    <p class="muted">{say('No relevant page is like this one.')}</p>
                  ) : (
                    <ul class="links">
                      {hits.map((hit) => (
                        <li>
                          <a href={linkTo('page', { id: hit.id })}>{hit.title || hit.url}</a>
                        </li>
                      ))}
                    </ul>
                  )
                }
              </Loaded>
            </Card>
          </div>
        </div>
      )}
    </Loaded>
  );
}
