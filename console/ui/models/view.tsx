import { useEffect } from 'preact/hooks';
import { call, useAction, useReading, type Answer } from '../api.js';
import { modelName, moment, named, percent, say } from '../language.js';
import { Card, Empty, Loaded, Table, Trouble, type View } from '../parts.js';
import { linkTo } from '../place.js';
import { Report } from './report.js';

type Tasks = Answer<'GET /api/crawl'>['tasks'];
type Model = Answer<'GET /api/models'>['models'][number];

const DOING = {
  train: 'Training…',
  replay: 'Replaying the capture…',
  compare: 'Comparing…',
  adopt: 'Catching up with the capture…',
  forget: 'Forgetting…',
  crawl: 'Running',
} as const;
const MOST_COMPARED = 4;

function Evaluation({ evaluation }: Pick<Model, 'evaluation'>): View {
  if (!evaluation) return <p class="muted">{say('There were too few labels to test it on.')}</p>;
  return (
    <Table
      head={[say('Label held out'), say('Precision'), say('Recall'), 'F1']}
      rows={evaluation.classes.map(({ label, precision, recall, f1 }) => [
        named(label),
        percent(precision),
        percent(recall),
        f1.toFixed(2),
      ])}
    />
  );
}

export function ModelsView({ tasks, reload }: { tasks: Tasks; reload: () => void }): View {
  const reading = useReading('GET /api/models', {});
  const labelled = useReading('GET /api/labels', {}).data?.length;
  const { run, busy, failure } = useAction(() => [reload(), reading.reload()]);
  const latest = tasks.find(({ kind }) => kind !== 'crawl');
  const reported = tasks.find(({ kind, state }) => (kind === 'replay' || kind === 'compare') && state === 'done');
  const disabled = busy || latest?.state === 'running';
  useEffect(reading.reload, [latest?.id, latest?.state]);
  const adopt = (id: number): void => run(() => call('POST /api/generations/:id/adopt', { id }));

  return (
    <Loaded reading={reading}>
      {({ models, generations, live, previous }) => (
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
            <Card
              title={say('Trained here')}
              aside={
                models.length > 0 && (
                  <button
                    disabled={disabled}
                    onClick={() =>
                      run(() =>
                        call('POST /api/models/compare', {
                          models: models.slice(0, MOST_COMPARED).map(({ id }) => id),
                        }),
                      )
                    }
                  >
                    {say('Compare')}
                  </button>
                )
              }
            >
              {models.length === 0 && (
                <Empty>
                  {labelled ? (
                    say('Train the first one on your labels.')
                  ) : (
                    <a href={linkTo('label')}>{say('Label some pages first.')}</a>
                  )}
                </Empty>
              )}
              {models.map(({ id, trainedAt, labelled, evaluation }) => (
                <div class="entry" key={id}>
                  <div class="heading">
                    <div>
                      <h3>{say('Model {}', String(id))}</h3>
                      <span class="muted">
                        {say('{} labels', labelled)} · {moment(trainedAt)}
                      </span>
                    </div>
                    <button disabled={disabled} onClick={() => run(() => call('POST /api/models/:id/replay', { id }))}>
                      {say('Replay')}
                    </button>
                  </div>
                  <Evaluation evaluation={evaluation} />
                </div>
              ))}
              {models.length > 0 && (
                <p class="muted">{say('Labelled pages are the hard cases, so expect better on the rest.')}</p>
              )}
            </Card>
            <Card title={say('Generations of the index')}>
              {generations.toReversed().map(({ id, description }) => (
                <div class="entry heading" key={id}>
                  <div>
                    <h3>
                      {say('Generation {}', String(id))}{' '}
                      {id === live && <span class="tag relevant">{say('live')}</span>}
                    </h3>
                    <span class="muted">{modelName(description)}</span>
                  </div>
                  {id !== live && (
                    <div class="row">
                      <button
                        class="quiet danger"
                        disabled={disabled}
                        onClick={() =>
                          confirm(say('Delete generation {} and its index?', String(id))) &&
                          run(() => call('DELETE /api/generations/:id', { id }))
                        }
                      >
                        {say('Delete')}
                      </button>
                      <button
                        class={id === previous ? undefined : 'primary'}
                        disabled={disabled}
                        onClick={() => adopt(id)}
                      >
                        {say(id === previous && id < live! ? 'Roll back' : 'Adopt')}
                      </button>
                    </div>
                  )}
                </div>
              ))}
            </Card>
          </div>
          {reported && <Report key={reported.id} task={reported.id} />}
        </>
      )}
    </Loaded>
  );
}
