import { count, percent, say } from '../language.js';
import type { View } from '../parts.js';
import { Controls } from './controls.js';
import { Harvest } from './harvest.js';
import { StartForm } from './start.js';
import type { State } from './state.js';
import { Hosts, Outcomes } from './tables.js';
import { Topology } from './topology.js';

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
