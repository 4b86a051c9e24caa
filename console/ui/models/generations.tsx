import { call, type Action, type Answer } from '../api.js';
import { modelName, say } from '../language.js';
import { Card, type View } from '../parts.js';

export function Generations({ generations, live, previous, run, busy }: Action & Answer<'GET /api/models'>): View {
  const adopt = (id: number): void => run(() => call('POST /api/generations/:id/adopt', { id }));
  function discard(id: number): void {
    if (confirm(say('Delete generation {} and its index?', String(id))))
      run(() => call('DELETE /api/generations/:id', { id }));
  }
  return (
    <Card title={say('Generations of the index')}>
      {generations.toReversed().map(({ id, description }) => (
        <div class="entry heading" key={id}>
          <div>
            <h3>
              {say('Generation {}', String(id))} {id === live && <span class="tag relevant">{say('live')}</span>}
            </h3>
            <span class="muted">{modelName(description)}</span>
          </div>
          {id !== live && (
            <div class="row">
              <button class="quiet danger" disabled={busy} onClick={() => discard(id)}>
                {say('Delete')}
              </button>
              <button class={id === previous ? undefined : 'primary'} disabled={busy} onClick={() => adopt(id)}>
                {say(id === previous && id < live! ? 'Roll back' : 'Adopt')}
              </button>
            </div>
          )}
        </div>
      ))}
    </Card>
  );
}
