// WebKB with one university held out: npx tsx bench/models/universities.ts WEBKB/index.tsv
import { readExamples } from '../../jobs/input/examples.js';
import { readRows } from '../../jobs/input/inputs.js';
import { evaluateSplits } from '../../learn/evaluation/evaluate.js';
import type { Summary } from '../../learn/evaluation/metrics.js';
import { PRESETS } from '../../learn/presets.js';

const [index] = process.argv.slice(2);
if (!index) throw new Error("Name WebKB's table, with the columns path, class, university and url.");
const examples = await readExamples(index, console.error);
const universityOf = new Map((await readRows(index)).map(({ cells }) => [cells.path, cells.university]));
const plan = {
  recipe: PRESETS.default,
  head: 'svm',
  unlabelled: [],
  restUnlabelled: false,
  seed: 1,
  device: 'cpu',
} as const;
const show = ({ accuracy, macroF1 }: Summary): string =>
  `${(accuracy * 100).toFixed(1)}%, macro-F1 ${macroF1.toFixed(3)}`;

for (const university of ['cornell', 'texas', 'washington', 'wisconsin']) {
  const isHeldOut = (at: number): boolean => universityOf.get(examples[at].name) === university;
  const all = [...examples.keys()];
  const result = await evaluateSplits(
    examples,
    [{ train: all.filter((at) => !isHeldOut(at)), test: all.filter(isHeldOut) }],
    plan,
  );
  const baseline = result.baselines.find(({ name }) => name === 'linear SVM')!;
  console.log(
    `${university}: ${show(result)}, calibration error ${result.calibrationError.toFixed(3)}; linear SVM ${show(baseline)}`,
  );
}
