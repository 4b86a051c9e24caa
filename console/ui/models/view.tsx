import { useEffect } from 'preact/hooks';
import { call, useAction, useReading } from '../api.js';
import type { State } from '../crawl/state.js';
import { say } from '../language.js';
import { Loaded, Trouble, type View } from '../parts.js';
import { Generations } from './generations.js';
import { Report } from './report.js';
import { Trained } from './trained.js';

const DOING = {
  train: 'Training…',
  replay: 'Replaying the capture…',
  compare: 'Comparing…',
  adopt: 'Catching up with the capture…',
  forget: 'Forgetting…',
  crawl: 'Running',
} as const;

export function ModelsView({ tasks, reload }: State): View {
  const reading = useReading('GET /api/models', {});
  const labelled = useReading('GET /api/labels', {}).data?.length;
  const { run, busy, failure } = useAction(() => [reload(), reading.reload()]);
  const latest = tasks.find(({ kind }) => kind !== 'crawl');
  const reported = tasks.find(({ kind, state }) => (kind === 'replay' || kind === 'compare') && state === 'done');
  const disabled = busy || latest?.state === 'running';
  useEffect(reading.reload, [latest?.id, latest?.state]);

  return (
    <Loaded reading={reading}>
      {(known) => (
        <>
          <div class="heading">
            <div>
              <h1>{say('Models')}</h1>
              <p class="muted">
                {say('Train on your labels, see what would change, then adopt. Adopting can be undone.')}
              </p>
            </div>
            <button
              class="primary"
              disabled={disabled || !labelled}
              onClick={() => run(() => call('POST /api/models', {}))}
            >
              {say('Train on {} labels', labelled ?? 0)}
            </button>
          </div>
          {latest?.state === 'running' && (
            <p class="card row" role="status">
              {say(DOING[latest.kind])}
              {latest.share === null ? <progress /> : <progress value={latest.share} />}
            </p>
          )}
          <Trouble failure={failure ?? latest?.error} />
          <div class="columns">
            <Trained models={known.models} hasLabels={Boolean(labelled)} run={run} busy={disabled} />
            <Generations {...known} run={run} busy={disabled} />
          </div>
          {reported && <Report key={reported.id} task={reported.id} />}
        </>
      )}
    </Loaded>
  );
}
