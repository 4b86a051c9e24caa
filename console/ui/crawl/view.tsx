import { useState } from 'preact/hooks';
import { call, useAction, type Answer } from '../api.js';
import { count, modelName, percent, say, type Phrase } from '../language.js';
import { Form, linesOf, Trouble, type View } from '../parts.js';
import { Harvest } from './harvest.js';
import { StartForm } from './start.js';
import { Hosts, Outcomes } from './tables.js';
import { Topology } from './topology.js';

type State = Answer<'GET /api/crawl'> & { readonly reload: () => void };
export type Crawl = NonNullable<State['crawl']>;

const STATES: Readonly<Record<string, Phrase>> = {
  running: 'Running',
  paused: 'Paused',
  exhausted: 'Finished: no address is left',
  stopped: 'Stopped',
  disk: 'Stopped: the disk is nearly full',
  interrupted: 'Interrupted',
  replayed: 'Imported, and not yet crawled',
};

function Controls({ crawl, tasks, reload }: State & { crawl: Crawl }): View {
  const { run, busy, failure } = useAction(reload);
  const [isSeeding, setSeeding] = useState(false);
  const latest = tasks.find(({ kind }) => kind === 'crawl');
  const own = latest?.state === 'running' ? latest : undefined;
  const isOn = crawl.state === 'running' || crawl.state === 'paused';
  const budget = crawl.state === 'budget' ? 2 * crawl.fetched : (crawl.maxPages ?? undefined);
  const addSeeds = (field: (name: string) => string): void =>
    run(() => call('POST /api/crawl/seeds', { seeds: linesOf(field('seeds')) }).then(() => setSeeding(false)));

  return (
    <>
      <div class="heading">
        <div>
          <h1>{modelName(crawl.topic)}</h1>
          <span class={`state ${crawl.state}`}>{say(STATES[crawl.state] ?? 'Finished: a limit is reached')}</span>
        </div>
        <Form
          class="row"
          onSubmit={(field) =>
            run(() => call('POST /api/crawl/start', { maxPages: Number(field('maxPages')) || undefined }))
          }
        >
          <button type="button" onClick={() => setSeeding(!isSeeding)}>
            {say('Add seeds')}
          </button>
          {own && (
            <button
              type="button"
              disabled={busy}
              onClick={() => run(() => call('DELETE /api/tasks/:id', { id: own.id }))}
            >
              {say('Stop')}
            </button>
          )}
          {crawl.state === 'running' && (
            <button
              type="button"
              class="primary"
              disabled={busy}
              onClick={() => run(() => call('POST /api/crawl/pause', {}))}
            >
              {say('Pause')}
            </button>
          )}
          {crawl.state === 'paused' && (
            <button
              type="button"
              class="primary"
              disabled={busy}
              onClick={() => run(() => call('POST /api/crawl/resume', {}))}
            >
              {say('Resume')}
            </button>
          )}
          {!isOn && !own && (
            <>
              <label class="inline">
                {say('Pages in all')}
                <input
                  key={budget}
                  name="maxPages"
                  type="number"
                  min="1"
                  defaultValue={String(budget ?? '')}
                  placeholder="10000"
                />
              </label>
              <button class="primary" disabled={busy}>
                {say('Crawl on')}
              </button>
            </>
          )}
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

export function CrawlView(state: State): View {
  const { crawl } = state;
  if (!crawl) return <StartForm {...state} />;
  const figures = [
    [say('Fetched'), count(crawl.fetched)],
    [say('Relevant'), count(crawl.relevant)],
    [say('Harvest rate'), percent(crawl.fetched > 0 ? Math.min(1, crawl.relevant / crawl.fetched) : null)],
    [say('Waiting'), count(crawl.waiting)],
  ];
  return (
    <>
      <Controls {...state} crawl={crawl} />
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div class="card">
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Topology crawl={crawl} />
      <div class="columns">
        <Harvest />
        <Hosts />
      </div>
      <Outcomes crawl={crawl} />
    </>
  );
}
