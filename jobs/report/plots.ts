/** Plots as inline SVG. Their colours come from the page's style sheet. */
import type { ReliabilityBin } from '../../learn/evaluation/metrics.js';
import { escapeXml } from '../../page/xml.js';

export interface Bar {
  readonly name: string;
  /** From 0 to 1. */
  readonly value: number;
  readonly muted?: boolean;
}

const LONGEST_NAME = 18;

export const svg = (title: string, width: number, height: number, parts: readonly string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" aria-label="${title}">${parts.join('')}</svg>`;

export const text = (x: number, y: number, anchor: 'start' | 'middle' | 'end', content: string): string =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}" dominant-baseline="central">${escapeXml(content)}</text>`;

export function barPlot(title: string, bars: readonly Bar[]): string {
  const [left, length, step] = [130, 240, 28];
  const rows = bars.flatMap(({ name, value, muted }, row) => {
    const y = (row + 1.5) * step;
    return [
      text(left - 8, y, 'end', name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name),
      `<rect class="track" x="${left}" y="${y - 8}" width="${length}" height="16"/>`,
      `<rect class="${muted ? 'muted' : 'mark'}" x="${left}" y="${y - 8}" width="${(value * length).toFixed(1)}" height="16"/>`,
      text(left + length + 8, y, 'start', value.toFixed(3)),
    ];
  });
  return svg(title, left + length + 50, (bars.length + 1) * step, [text(left, step / 2, 'start', title), ...rows]);
}

/** Accuracy against confidence. A well calibrated model's points lie on the diagonal. */
export function reliabilityPlot(bins: readonly ReliabilityBin[]): string {
  const [left, top, side] = [60, 16, 280];
  const x = (share: number): number => Math.round(left + share * side);
  const y = (share: number): number => Math.round(top + (1 - share) * side);
  const most = Math.max(...bins.map(({ pages }) => pages));
  const grid = [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
    `<path class="grid" d="M${x(share)} ${y(0)}V${y(1)}M${x(0)} ${y(share)}H${x(1)}"/>`,
    text(x(share), y(0) + 14, 'middle', String(share)),
    text(left - 8, y(share), 'end', String(share)),
  ]);
  return svg('Reliability', left + side + 20, top + side + 46, [
    ...grid,
    `<path class="ideal" d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}"/>`,
    `<polyline points="${bins.map(({ confidence, accuracy }) => `${x(confidence)},${y(accuracy)}`).join(' ')}"/>`,
    ...bins.map(
      ({ confidence, accuracy, pages }) =>
        `<circle class="mark" cx="${x(confidence)}" cy="${y(accuracy)}" r="${(2.5 + 8 * Math.sqrt(pages / most)).toFixed(1)}">` +
        `<title>${pages} pages</title></circle>`,
    ),
    text(x(0.5), y(0) + 36, 'middle', 'probability given to the label'),
    `<g transform="rotate(-90)">${text(-y(0.5), 10, 'middle', 'share that was right')}</g>`,
  ]);
}
