import type { Comparison } from '../../../jobs/compare.js';
import type { ReplayResult } from '../../../jobs/replay.js';
import type { Changes } from '../../../jobs/replay/changes.js';
import { useReading } from '../api.js';
import { count, modelName, named, percent, say } from '../language.js';
import { Card, Loaded, Table, type View } from '../parts.js';
import { linkTo } from '../place.js';

const WORDS_SHOWN = 5;

function ChangesCard({ name, changes }: { name: string; changes: Changes }): View {
  const { gained, lost, byLabel, agreement, flips } = changes;
  const totals = (
    <p class="row">
      <span class="tag relevant">{say('{} become relevant', gained)}</span>
      <span class="tag conflict">{say('{} cease to be', lost)}</span>
    </p>
  );
  return (
    <Card title={say('What {} changes', name)} aside={totals}>
      <div class="columns">
        <Table
          head={[say('Pages by label'), say('Before'), say('After')]}
          rows={Object.entries(byLabel).map(([label, { before, after }]) => [
            named(label),
            count(before),
            count(after),
          ])}
        />
        {agreement && (
          <Table
            head={[say('On your labels, learned ones too'), say('Before'), say('After')]}
            rows={(
              [
                ['Precision', 'precision'],
                ['Recall', 'recall'],
              ] as const
            ).map(([title, measure]) => [
              say(title),
              percent(agreement.before[measure]),
              percent(agreement.after[measure]),
            ])}
          />
        )}
      </div>
      {flips.length > 0 && (
        <Table
          words={2}
          head={[say('The pages that moved most'), say('Words that decided it'), say('Before'), say('After')]}
          rows={flips.map(({ id, url, title, before, after, words }) => [
            <a href={linkTo('page', { id })}>{title || url}</a>,
            words
              .slice(0, WORDS_SHOWN)
              .map(({ word }) => word)
              .join(', '),
            percent(before.relevance),
            <span class={`tag ${after.outcome === 'relevant' ? 'relevant' : 'conflict'}`}>
              {percent(after.relevance)}
            </span>,
          ])}
        />
      )}
    </Card>
  );
}

/** What a replay or a comparison found. */
export function Report({ task }: { task: number }): View {
  return (
    <Loaded reading={useReading('GET /api/tasks/:id', { id: task })}>
      {({ kind, result }) => {
        if (kind === 'compare')
          return (result as Comparison).models.map((model) => (
            <ChangesCard name={modelName(model.description)} changes={model} />
          ));
        const { generation, changed } = result as ReplayResult;
        return changed && <ChangesCard name={say('Generation {}', String(generation))} changes={changed} />;
      }}
    </Loaded>
  );
}
