import { call, useAction } from '../api.js';
import { say } from '../language.js';
import { Form, linesOf, Trouble, type Fields, type View } from '../parts.js';
import type { State } from './state.js';

export function StartForm({ tasks, reload }: State): View {
  const { run, busy, failure } = useAction(reload);
  const start = (field: Fields): void =>
    run(() =>
      call('POST /api/crawl/start', {
        about: linesOf(field('about')),
        seeds: linesOf(field('seeds')),
        maxPages: Number(field('maxPages')),
        delay: Number(field('delay')),
      }),
    );
  return (
    <Form class="card narrow stack" onSubmit={start}>
      <h1>{say('Start a crawl')}</h1>
      <p class="muted">
        {say('A description is enough to begin. Later you can label a few pages, and train a better model on them.')}
      </p>
      <label>
        {say('The subject, in a line for each language')}
        <textarea
          name="about"
          rows={2}
          required
          placeholder={'diving medicine: decompression sickness, barotrauma\n潜水医学：减压病、气压伤'}
        />
      </label>
      <label>
        {say('Addresses to start from, one a line')}
        <textarea name="seeds" rows={3} required placeholder="https://example.org/" />
      </label>
      <div class="columns">
        <label>
          {say('Pages in all')}
          <input name="maxPages" type="number" min="1" defaultValue="10000" required />
        </label>
        <label>
          {say('Seconds between requests to a host')}
          <input name="delay" type="number" min="0" step="any" defaultValue="1" required />
        </label>
      </div>
      <Trouble failure={failure ?? tasks[0]?.error} />
      <div>
        <button class="primary" disabled={busy || tasks[0]?.state === 'running'}>
          {say('Start')}
        </button>
      </div>
    </Form>
  );
}
