import { call, type Action, type Answer } from '../api.js';
import { moment, named, percent, say } from '../language.js';
import { Card, Empty, Table, type View } from '../parts.js';
import { linkTo } from '../place.js';

type Model = Answer<'GET /api/models'>['models'][number];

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

/** The models that were trained in the console, the newest first. */
export function Trained({
  models,
  hasLabels,
  run,
  busy,
}: Action & { models: readonly Model[]; hasLabels: boolean }): View {
  if (models.length === 0)
    return (
      <Card title={say('Trained here')}>
        <Empty>
          {hasLabels ? (
            say('Train the first one on your labels.')
          ) : (
            <a href={linkTo('label')}>{say('Label some pages first.')}</a>
          )}
        </Empty>
      </Card>
    );
  const newest = models.slice(0, MOST_COMPARED).map(({ id }) => id);
  const compare = (
    <button disabled={busy} onClick={() => run(() => call('POST /api/models/compare', { models: newest }))}>
      {say('Compare')}
    </button>
  );
  return (
    <Card title={say('Trained here')} aside={compare}>
      {models.map(({ id, trainedAt, labelled, evaluation }) => (
        <div class="entry" key={id}>
          <div class="heading">
            <div>
              <h3>{say('Model {}', String(id))}</h3>
              <span class="muted">
                {say('{} labels', labelled)} · {moment(trainedAt)}
              </span>
            </div>
            <button disabled={busy} onClick={() => run(() => call('POST /api/models/:id/replay', { id }))}>
              {say('Replay')}
            </button>
          </div>
          <Evaluation evaluation={evaluation} />
        </div>
      ))}
      <p class="muted">{say('Labelled pages are the hard cases, so expect better on the rest.')}</p>
    </Card>
  );
}
