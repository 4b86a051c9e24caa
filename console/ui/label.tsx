import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { call, urlOf, useAction, useReading } from './api.js';
import { count, named, percent, say } from './language.js';
import { Card, Empty, Form, Loaded, Trouble, type View } from './parts.js';
import { linkTo } from './place.js';
import { Reader, type Page } from './reader.js';

/** About this many labels make a model that is worth training. */
const ENOUGH = 50;

/** With one wanted label the keys are Y and N. With more, each has a digit. */
function keysFor(labels: readonly string[]): [key: string, label: string][] {
  const subjects = labels.filter((label) => label !== 'other');
  return [
    ...subjects.map((label, at): [string, string] => [
      subjects.length === 1 ? 'y' : at < 9 ? String(at + 1) : '',
      label,
    ]),
    ['n', 'other'],
  ];
}

function useKeys(actions: ReadonlyMap<string, () => void>): void {
  useLayoutEffect(() => {
    function press({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
      if (!(ctrlKey || metaKey || altKey || repeat || target instanceof HTMLInputElement))
        actions.get(key.toLowerCase())?.();
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}

export function LabelView({ wanted }: { wanted: readonly string[] }): View {
  const labels = useReading('GET /api/labels', {});
  const { run, busy, failure } = useAction(labels.reload);
  /** Null where no page is left. */
  const [page, setPage] = useState<Page | null>();
  const [skipped] = useState(new Set<string>());
  /** The pages dealt with here, for undo. */
  const [history] = useState<string[]>([]);

  async function advance(): Promise<void> {
    const next = (await call('GET /api/labels/next', { count: Math.min(100, skipped.size + 1) })).find(
      ({ id }) => !skipped.has(id),
    );
    setPage(next ? await call('GET /api/pages/:id', { id: next.id }) : null);
  }
  function decide(label: string | undefined): void {
    if (!page || busy) return;
    run(async () => {
      if (label === undefined) skipped.add(page.id);
      else await call('PUT /api/labels/:id', { id: page.id, label });
      history.push(page.id);
      await advance();
    });
  }
  function undo(): void {
    const id = history.at(-1);
    if (!id || busy) return;
    run(async () => {
      if (!skipped.delete(id)) await call('DELETE /api/labels/:id', { id });
      history.pop();
      setPage(await call('GET /api/pages/:id', { id }));
    });
  }

  const given = labels.data ?? [];
  const keys = keysFor([
    ...new Set([...wanted, ...Object.keys(page?.probabilities ?? {}), ...given.map(({ label }) => label)]),
  ]);
  useEffect(() => run(advance), []);
  useKeys(
    new Map([
      ...keys.map(([key, label]) => [key, () => decide(label)] as const),
      ['s', () => decide(undefined)],
      ['u', undo],
    ]),
  );

  return (
    <Loaded reading={{ data: page, failure: page === undefined ? failure : undefined, reload: () => run(advance) }}>
      {(shown) => (
        <div class="studied labelling">
          {shown ? (
            <Reader key={shown.id} page={shown} />
          ) : (
            <div class="card">
              <Empty title={say('No page is left to label')}>
                <a href={linkTo('crawl')}>{say('Crawl on to find more.')}</a>
              </Empty>
            </div>
          )}
          <div class="stack">
            <Card title={say('What is this page?')} aside={<span class="muted">{say('The model’s odds')}</span>}>
              <div class="choices" aria-busy={busy}>
                {keys.map(([key, label]) => (
                  <button disabled={!shown} onClick={() => decide(label)}>
                    <kbd>{key}</kbd>
                    <span>{named(label)}</span>
                    <span class="muted">{percent(shown?.probabilities[label] ?? null)}</span>
                  </button>
                ))}
              </div>
              <div class="row">
                <button class="quiet" disabled={!shown} onClick={() => decide(undefined)}>
                  <kbd>s</kbd>
                  {say('Skip')}
                </button>
                <button class="quiet" disabled={history.length === 0} onClick={undo}>
                  <kbd>u</kbd>
                  {say('Undo')}
                </button>
              </div>
              <Form onSubmit={(field, form) => [decide(`${wanted[0].split('/')[0]}/${field('label')}`), form.reset()]}>
                <input
                  name="label"
                  required
                  placeholder={say('Or name a new sub-topic')}
                  aria-label={say('Or name a new sub-topic')}
                />
              </Form>
              <Trouble failure={failure} />
            </Card>
            <Card title={say('Labels')} aside={<b>{count(given.length)}</b>}>
              <progress value={given.length} max={ENOUGH} />
              <p class="muted">
                {say(
                  'These pages are the ones that would teach the model most. About {} labels are enough to train on.',
                  ENOUGH,
                )}
              </p>
              {given.length > 0 && (
                <p class="row">
                  <a class="button" href={linkTo('models')}>
                    {say('Train a model')}
                  </a>
                  <a href={urlOf('GET /api/labels/examples', {})} download>
                    {say('Export as examples')}
                  </a>
                </p>
              )}
            </Card>
          </div>
        </div>
      )}
    </Loaded>
  );
}
