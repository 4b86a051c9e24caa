import { useState } from 'preact/hooks';
import { call, useAction } from '../api.js';
import { modelName, say, type Phrase } from '../language.js';
import { Form, linesOf, Trouble, type Fields, type View } from '../parts.js';
import { isUnderWay, type Crawl, type State } from './state.js';

const STATES: Readonly<Record<string, Phrase>> = {
  running: 'Running',
  paused: 'Paused',
  exhausted: 'Finished: no address is left',
  stopped: 'Stopped',
  disk: 'Stopped: the disk is nearly full',
  interrupted: 'Interrupted',
  replayed: 'Imported, and not yet crawled',
};

function CrawlOn({ crawl, busy }: { crawl: Crawl; busy: boolean }): View {
  const budget = crawl.state === 'budget' ? 2 * crawl.fetched : (crawl.maxPages ?? '');
  return (
    <>
      <label class="inline">
        {say('Pages in all')}
        <input key={budget} name="maxPages" type="number" min="1" defaultValue={String(budget)} placeholder="10000" />
      </label>
      <button class="primary" disabled={busy}>
        {say('Crawl on')}
      </button>
    </>
  );
}

/** The crawl's subject and state, and what a person can do to it. */
export function Controls({ crawl, tasks, reload }: State & { crawl: Crawl }): View {
  const { run, busy, failure } = useAction(reload);
  const [isSeeding, setSeeding] = useState(false);
  const latest = tasks.find(({ kind }) => kind === 'crawl');
  // Only a crawl that the console began can be stopped from it.
  const own = latest?.state === 'running' ? latest : undefined;
  const isOn = isUnderWay(crawl);
  const start = (field: Fields): void =>
    run(() => call('POST /api/crawl/start', { maxPages: Number(field('maxPages')) || undefined }));
  const addSeeds = (field: Fields): void =>
    run(() => call('POST /api/crawl/seeds', { seeds: linesOf(field('seeds')) }).then(() => setSeeding(false)));
  const button = (name: Phrase, work: () => Promise<unknown>, look?: string): View => (
    <button type="button" class={look} disabled={busy} onClick={() => run(work)}>
      {say(name)}
    </button>
  );

  return (
    <>
      <div class="heading">
        <div>
          <h1>{modelName(crawl.topic)}</h1>
          <span class={`state ${crawl.state}`}>{say(STATES[crawl.state] ?? 'Finished: a limit is reached')}</span>
        </div>
        <Form class="row" onSubmit={start}>
          <button type="button" onClick={() => setSeeding(!isSeeding)}>
            {say('Add seeds')}
          </button>
          {own && button('Stop', () => call('DELETE /api/tasks/:id', { id: own.id }))}
          {crawl.state === 'running' && button('Pause', () => call('POST /api/crawl/pause', {}), 'primary')}
          {crawl.state === 'paused' && button('Resume', () => call('POST /api/crawl/resume', {}), 'primary')}
          {!isOn && !own && <CrawlOn crawl={crawl} busy={busy} />}
        </Form>
      </div>
      {isSeeding && (
        <Form class="card stack" onSubmit={addSeeds}>
          <label>
            {say('Addresses to start from, one a line')}
            <textarea name="seeds" rows={3} required autofocus />
          </label>
          <div class="row">
            <button class="primary" disabled={busy}>
              {say('Add')}
            </button>
            {!isOn && <span class="muted">{say('They are fetched when you crawl on.')}</span>}
          </div>
        </Form>
      )}
      <Trouble failure={failure ?? (isOn ? null : latest?.error)} />
    </>
  );
}
