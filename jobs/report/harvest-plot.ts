import type { Harvest, Simulation } from '../simulate.js';
import { svg, text } from './plots.js';

const COLOURS = [
  '#1c2530',
  '#8795a3',
  '#2779b8',
  '#e08a1e',
  '#2e9e5b',
  '#c8423b',
  '#8659b5',
  '#8c5a3c',
  '#d468ad',
  '#9a9a1f',
  '#17a2b8',
];
const [LEFT, TOP, WIDTH, HEIGHT, LEGEND] = [64, 20, 520, 320, 220];
const MOST_POINTS = 200;
const STYLE = '<style>text { font: 13px system-ui, sans-serif; fill: #55616f } path, polyline { fill: none }</style>';

/** Round numbers from 0 to at least `most`. */
function ticksTo(most: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * 6 >= most)!;
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => at * step);
}

/** Relevant pages found against pages fetched, as a file that needs no other. The best strategy is named first. */
export function harvestPlot({ targets, harvests }: Simulation): string {
  const [across, up] = [ticksTo(Math.max(...harvests.map(({ fetched }) => fetched))), ticksTo(targets)];
  const x = (fetched: number): number => Math.round(10 * (LEFT + (WIDTH * fetched) / across.at(-1)!)) / 10;
  const y = (found: number): number => Math.round(10 * (TOP + HEIGHT * (1 - found / up.at(-1)!))) / 10;
  const curve = ({ strategy, harvestRate, foundAt, fetched, found }: Harvest, rank: number): string[] => {
    const steps = foundAt.flatMap((at, before) =>
      before % Math.ceil(found / MOST_POINTS) ? [] : `${x(at)},${y(before + 1)}`,
    );
    const stroke = `stroke="${COLOURS[rank % COLOURS.length]}" stroke-width="${rank === 0 ? 2.5 : 1.5}"`;
    const row = TOP + 10 + 22 * rank;
    return [
      `<polyline ${stroke} points="${x(0)},${y(0)} ${steps.join(' ')} ${x(fetched)},${y(found)}"/>`,
      `<path ${stroke} d="M${LEFT + WIDTH + 20} ${row}h20"/>`,
      text(LEFT + WIDTH + 48, row, 'start', `${strategy.slice(0, 18)}, ${harvestRate.toFixed(2)}`),
    ];
  };
  return svg('Harvest', LEFT + WIDTH + LEGEND, Math.max(TOP + HEIGHT + 50, TOP + 22 * harvests.length), [
    STYLE,
    '<rect width="100%" height="100%" fill="white"/>',
    ...across.flatMap((at) => [
      `<path stroke="#e3e8ee" d="M${x(at)} ${TOP}v${HEIGHT}"/>`,
      text(x(at), y(0) + 14, 'middle', String(at)),
    ]),
    ...up.flatMap((at) => [
      `<path stroke="#e3e8ee" d="M${LEFT} ${y(at)}h${WIDTH}"/>`,
      text(LEFT - 8, y(at), 'end', String(at)),
    ]),
    ...harvests.toSorted((a, b) => b.harvestRate - a.harvestRate).flatMap(curve),
    text(LEFT + WIDTH / 2, y(0) + 36, 'middle', 'pages fetched'),
    `<g transform="rotate(-90)">${text(-TOP - HEIGHT / 2, 12, 'middle', 'relevant pages found')}</g>`,
  ]);
}
