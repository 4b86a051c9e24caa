// Fits the default strategy's starting weights on the tuning sets: npx tsx bench/strategies/fit.ts DATA CACHE
// It crawls with the present weights, samples the URLs that they think promising, and regresses the truth on their clues.
import { either } from '../../frontier/strategies/compose.js';
import { cluesFor, PRIORS } from '../../frontier/strategies/default.js';
import { gateways } from '../../frontier/strategies/gateways.js';
import type { LinkScorer } from '../../frontier/strategies/link-scorer.js';
import { predictor } from '../../frontier/strategies/predictor.js';
import { dot, sigmoid } from '../../learn/links/logistic.js';
import { minimize } from '../../learn/minimize.js';
import { seededRandom } from '../../learn/random.js';
import { harvestOf, SETS, type Task } from './tasks.js';

const SAMPLES_A_TASK = 1500;
const SHRINKAGE = 8;
const random = seededRandom(1);
let names: string[] = [];

function sample(task: Task): { values: number[]; isTarget: boolean }[] {
  const clues = cluesFor(task.reader);
  const model = predictor(task.reader, clues, PRIORS);
  const samples: ReturnType<typeof sample> = [];
  const score: typeof model.score = (candidate, known) => {
    const chance = model.score(candidate, known)!;
    if (!known || task.given.has(candidate.url) || random() > Math.min(chance, 0.2)) return chance;
    const values = clues.flatMap((clue, at) => {
      const own = new Float64Array(clue.measures.length);
      clue.measure(own, candidate, task.reader.read(candidate), known.memories[at]);
      return [...own];
    });
    samples.push({ values, isTarget: task.targets.has(candidate.url) });
    return chance;
  };
  names = clues.flatMap(({ measures }) => measures);
  harvestOf(task, either('default', [{ ...model, score } as LinkScorer, gateways(task.reader)]), 0.1);
  return samples.filter(() => random() < SAMPLES_A_TASK / samples.length);
}

// Each task has a bias of its own, as a crawl soon does.
const samples = [...(await SETS['wiki tuning']()), ...(await SETS['webkb tuning']())].map(sample);
const fitted = minimize(
  (point, gradient) => {
    let loss = 0;
    names.forEach((_, at) => {
      loss += (SHRINKAGE * point[at] ** 2) / 2;
      gradient[at] += SHRINKAGE * point[at];
    });
    samples.forEach((own, task) => {
      for (const { values, isTarget } of own) {
        const chance = sigmoid(point[names.length + task] + dot(point, values));
        const error = chance - Number(isTarget);
        loss -= Math.log(isTarget ? chance : 1 - chance);
        gradient[names.length + task] += error;
        values.forEach((value, at) => (gradient[at] += error * value));
      }
    });
    return loss;
  },
  new Float64Array(names.length + samples.length),
);
const biases = fitted.slice(names.length).sort();
console.log(
  JSON.stringify(
    { bias: biases[biases.length >> 1], ...Object.fromEntries(names.map((name, at) => [name, fitted[at]])) },
    (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value),
  ),
);
