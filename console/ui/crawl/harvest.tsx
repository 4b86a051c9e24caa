import { useReading, type Answer } from '../api.js';
import { count, say } from '../language.js';
import { Card, Empty, Loaded, type View } from '../parts.js';

const [WIDTH, HEIGHT, LEFT, BOTTOM, MARGIN] = [520, 250, 52, 26, 16];

const POLL_MS = 2000;

/** Round numbers from 0 to at least `most`. */
function ticksTo(most: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most / 4, 1)));
  const step = [1, 2, 5, 10].map((times) => times * unit).find((size) => 5 * size >= most)!;
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, at) => at * step);
}

function Plot({ curve }: { curve: Answer<'GET /api/crawl/harvest'> }): View {
  const [fetched, relevant] = curve.at(-1) ?? [0, 0];
  if (fetched === 0) return <Empty>{say('The curve starts with the first page.')}</Empty>;
  const [across, up] = [ticksTo(fetched), ticksTo(relevant)];
  const x = (pages: number): number => LEFT + (pages / across.at(-1)!) * (WIDTH - LEFT - 1.5 * MARGIN);
  const y = (pages: number): number => HEIGHT - BOTTOM - (pages / up.at(-1)!) * (HEIGHT - BOTTOM - MARGIN);
  const line = `M${x(0)},${y(0)}${curve.map(([all, good]) => `L${x(all)},${y(good)}`).join('')}`;
  return (
    <svg
      class="plot"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={say('Relevant pages, by pages fetched')}
    >
      {up.map((tick) => (
        <>
          <line x1={LEFT} x2={x(across.at(-1)!)} y1={y(tick)} y2={y(tick)} />
          <text x={LEFT - 8} y={y(tick) + 4} text-anchor="end">
            {count(tick)}
          </text>
        </>
      ))}
      {across.map((tick) => (
        <text x={x(tick)} y={HEIGHT - 6} text-anchor="middle">
          {count(tick)}
        </text>
      ))}
      <path class="area" d={`${line}V${y(0)}Z`} />
      <path class="line" d={line} />
      <circle cx={x(fetched)} cy={y(relevant)} r="4" />
    </svg>
  );
}

export function Harvest(): View {
  return (
    <Card title={say('Harvest')} aside={<span class="muted">{say('Relevant pages, by pages fetched')}</span>}>
      <Loaded reading={useReading('GET /api/crawl/harvest', {}, POLL_MS)}>{(curve) => <Plot curve={curve} />}</Loaded>
    </Card>
  );
}
