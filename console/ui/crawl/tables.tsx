import { useReading } from '../api.js';
import { count, named, say } from '../language.js';
import { Address, Card, Empty, Loaded, Table, type View } from '../parts.js';
import { linkTo } from '../place.js';
import type { Crawl } from './state.js';

const POLL_MS = 2000;

export function Hosts(): View {
  return (
    <Card title={say('Hosts')}>
      <Loaded reading={useReading('GET /api/crawl/hosts', {}, POLL_MS)}>
        {(hosts) =>
          hosts.length === 0 ? (
            <Empty>{say('No host has answered yet.')}</Empty>
          ) : (
            <Table
              head={[say('Host'), say('Visited'), say('Relevant'), '']}
              rows={hosts.map(({ host, total, relevant }) => [
                <a href={linkTo('search', { site: host })}>{host}</a>,
                count(total),
                count(relevant),
                <progress value={relevant} max={total} />,
              ])}
            />
          )
        }
      </Loaded>
    </Card>
  );
}

export function Outcomes({ crawl: { outcomes, remedies } }: { crawl: Crawl }): View {
  return (
    <Card title={say('Outcomes')}>
      <p class="row">
        {Object.entries(outcomes).map(([outcome, pages]) => (
          <span class={`tag ${outcome}`}>
            {named(outcome)} <b>{count(pages)}</b>
          </span>
        ))}
      </p>
      {Object.entries(remedies).map(([outcome, remedy]) => (
        <p class="advice">
          <b>{named(outcome)}</b> {remedy}
        </p>
      ))}
      <Loaded reading={useReading('GET /api/crawl/causes', {}, POLL_MS)}>
        {(causes) =>
          causes.length === 0 ? (
            <p class="muted">{say('No address has failed to give a page.')}</p>
          ) : (
            <Table
              words={3}
              head={[say('Outcome'), say('Cause'), say('Example'), say('Addresses')]}
              rows={causes.map((cause) => [
                named(cause.outcome),
                cause.detail,
                <Address url={cause.example} />,
                count(cause.count),
              ])}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
