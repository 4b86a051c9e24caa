import { useRef } from 'preact/hooks';
import { count, named, say } from '../language.js';
import { Card, Empty, type View } from '../parts.js';
import { isUnderWay, type Crawl } from './state.js';

const SAMPLES = 4;

/** Each stage's pages a second: over the last few reports while the crawl runs, and otherwise over its last run. */
function useRates(crawl: Crawl, isOn: boolean): number[] {
  const history = useRef<Crawl[]>([]);
  const earlier = history.current.filter(({ seconds }) => seconds < crawl.seconds).slice(-SAMPLES);
  history.current = [...earlier, crawl];
  return crawl.stages.map(({ stage, pages, pagesPerSecond }) => {
    const then = earlier.at(0)?.stages.find((known) => known.stage === stage);
    return isOn && then ? Math.max(0, pages - then.pages) / (crawl.seconds - earlier[0].seconds) : pagesPerSecond;
  });
}

export function Topology({ crawl }: { crawl: Crawl }): View {
  const isOn = isUnderWay(crawl);
  const rates = useRates(crawl, isOn);
  const caption = say(isOn ? 'Pages a second now, and the backlog' : 'Pages a second in the last run');
  return (
    <Card title={say('Topology')} aside={<span class="muted">{caption}</span>}>
      {crawl.stages.length === 0 ? (
        <Empty>{say('The stages appear here once the crawl runs.')}</Empty>
      ) : (
        <div class="topology">
          <ol>
            {crawl.stages.map(({ stage, queueDepth, lag = queueDepth, workers }, at) => (
              <li class={isOn && rates[at] > 0 ? 'flowing' : undefined}>
                <span>
                  {named(stage)}
                  {workers !== undefined && ` ×${workers}`}
                </span>
                <strong>{rates[at] < 10 ? rates[at].toFixed(1) : count(rates[at])}</strong>
                <small class={lag > 0 ? 'backlog' : undefined}>{say('{} waiting', lag)}</small>
              </li>
            ))}
          </ol>
          <p class="feedback">
            <span>{say('links, with their evidence')}</span>
          </p>
        </div>
      )}
    </Card>
  );
}
