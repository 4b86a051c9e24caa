import type { Evaluation } from '../../learn/evaluation/evaluate.js';
import { sum } from '../../learn/lesson.js';
import { escapeXml } from '../../page/xml.js';
import { barPlot, reliabilityPlot } from './plots.js';
import {
  classifierTable,
  classTable,
  confusionTable,
  contendersOf,
  languageTable,
  protocolOf,
  verdictOf,
  type Table,
} from './tables.js';

const STYLE = `
  body { font: 15px/1.5 system-ui, sans-serif; color: #1c2530; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
  h1 { font-size: 1.5rem; margin-bottom: 0; overflow-wrap: anywhere }
  h2 { font-size: 1.1rem; margin: 2.2rem 0 0; padding-top: 1rem; border-top: 1px solid #dde3ea }
  p { color: #55616f; margin: 0.2rem 0 0.8rem }
  section { display: flex; flex-wrap: wrap; gap: 1rem 3rem; align-items: flex-start; overflow-x: auto }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: 0 0.7rem; height: 28px; text-align: right; white-space: nowrap }
  th:first-child { text-align: left; padding-left: 0 }
  tbody th { font-weight: normal }
  svg { max-width: 100%; font-size: 13px; fill: #55616f }
  .mark { fill: #2779b8 } .muted { fill: #a3b1bf } .track { fill: #eef2f6 }
  .grid { stroke: #e3e8ee } .ideal { stroke: #8795a3; stroke-dasharray: 4 4 }
  polyline { fill: none; stroke: #2779b8; stroke-width: 1.5 }`;

/** `shade` gives the depth of colour, from 0 to 1, of a cell of figures. */
function table([header, ...rows]: Table, shade?: (row: number, column: number) => number): string {
  const heading = (text: string): string => `<th>${escapeXml(text)}</th>`;
  const body = rows.map(([name, ...figures], row) => {
    const cells = figures.map((figure, column) => {
      const style = shade ? ` style="background: rgb(39 121 184 / ${(0.6 * shade(row, column)).toFixed(2)})"` : '';
      return `<td${style}>${escapeXml(figure)}</td>`;
    });
    return `<tr>${heading(name)}${cells.join('')}</tr>`;
  });
  return `<table><thead><tr>${header.map(heading).join('')}</tr></thead><tbody>${body.join('\n')}</tbody></table>`;
}

const section = (title: string, note: string, ...figures: string[]): string =>
  `<h2>${title}</h2>\n<p>${note}</p>\n<section>${figures.join('\n')}</section>`;

/** An evaluation as one HTML page, which needs no other file and runs no script. */
export function reportOf(evaluation: Evaluation, examples: string): string {
  const { classes, confusion, reliability } = evaluation;
  const title = escapeXml(`Evaluation of ${examples}`);
  const sections = [
    section(
      'The model and the baselines',
      'The baselines learn from the same examples and see the same features.',
      table(classifierTable(evaluation)),
      barPlot(
        'macro-F1',
        contendersOf(evaluation).map(({ name, macroF1 }, at) => ({ name, value: macroF1, muted: at > 0 })),
      ),
    ),
    section(
      'Labels',
      'Over the test pages of all splits. The time runs from a cleaned page to its probabilities.',
      table(classTable(evaluation)),
      barPlot(
        'F1',
        classes.map(({ label, f1 }) => ({ name: label, value: f1 })),
      ),
    ),
    section(
      'Confusion',
      'A row holds the pages of one true label. The darker a cell, the larger its share of the row.',
      table(confusionTable(evaluation), (row, column) =>
        Math.sqrt(confusion[row][column] / (sum(confusion[row]) || 1)),
      ),
    ),
    section(
      'Calibration',
      'Below the diagonal the model is too sure, and above it too modest. A larger dot stands for more pages.',
      reliabilityPlot(reliability),
    ),
    section(
      'Languages',
      'A page with too little text to show its language counts as “und”.',
      table(languageTable(evaluation)),
    ),
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
<p>${protocolOf(evaluation)}<br>${verdictOf(evaluation)}</p>
${sections.join('\n')}
</html>
`;
}
