import { render } from 'preact';
import { call, useAction, useReading } from './api.js';
import type { State } from './crawl/state.js';
import { CrawlView } from './crawl/view.js';
import { LabelView } from './label.js';
import { isChinese, locale, say, switchLanguage } from './language.js';
import { ModelsView } from './models/view.js';
import { PageView } from './page.js';
import { Empty, Form, Loaded, Trouble, type View } from './parts.js';
import { linkTo, usePlace, type Place } from './place.js';
import { SearchView } from './search/view.js';

const TABS = { crawl: 'Crawl', search: 'Search', label: 'Label', models: 'Models' } as const;
const POLL_MS = 1000;

function TokenForm({ reload }: { reload: () => void }): View {
  const { run, failure } = useAction(reload);
  return (
    <Form
      class="card narrow stack"
      onSubmit={(field) => run(() => call('POST /api/session', {}, { Authorization: `Bearer ${field('token')}` }))}
    >
      <h1>{say('This console needs its token')}</h1>
      <label>
        {say('The value of DOWSER_TOKEN where it was started')}
        <input name="token" type="password" required autofocus />
      </label>
      <Trouble failure={failure && say('That is not the token.')} />
      <div>
        <button class="primary">{say('Enter')}</button>
      </div>
    </Form>
  );
}

function Content({ place, state }: { place: Place; state: State }): View {
  const { crawl } = state;
  if (place.view === 'crawl') return <CrawlView {...state} />;
  if (!crawl)
    return (
      <Empty title={say('Nothing has been crawled yet')}>
        <a href={linkTo('crawl')}>{say('Start a crawl')}</a>
      </Empty>
    );
  if (place.view === 'label') return <LabelView wanted={crawl.labels} />;
  if (place.view === 'models') return <ModelsView {...state} />;
  if (place.view === 'page') return <PageView key={place.query.get('id')} id={place.query.get('id') ?? ''} />;
  return <SearchView query={place.query} />;
}

function App(): View {
  const place = usePlace();
  const reading = useReading('GET /api/crawl', {}, POLL_MS);
  const current = place.view === 'page' ? 'search' : place.view;
  return (
    <>
      <header class="top">
        <a class="brand" href={linkTo('crawl')}>
          <img src="icon.svg" alt="" />
          <span>Dowser</span>
        </a>
        <nav>
          {Object.entries(TABS).map(([view, name]) => (
            <a href={linkTo(view)} aria-current={view === current ? 'page' : undefined}>
              {say(name)}
            </a>
          ))}
        </nav>
        <button class="quiet" onClick={switchLanguage}>
          {isChinese ? 'English' : '中文'}
        </button>
      </header>
      <main>
        {reading.failure?.status === 401 ? (
          <TokenForm reload={reading.reload} />
        ) : (
          <Loaded reading={reading}>
            {(state) => <Content place={place} state={{ ...state, reload: reading.reload }} />}
          </Loaded>
        )}
      </main>
    </>
  );
}

document.documentElement.lang = locale;
render(<App />, document.body);
