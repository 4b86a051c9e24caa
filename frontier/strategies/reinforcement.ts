/** Strategies that learn Q, a link's discounted future reward, from its text and address. */
import { logit, sigmoid } from '../../learn/links/logistic.js';
import { classChances, fitNaiveBayes, type NaiveBayes } from '../../learn/links/naive-bayes.js';
import { futureRewards } from '../../learn/links/ranks.js';
import { webOf } from './link-analysis.js';
import { replay, textFeatures } from './link-features.js';
import type { Candidate, LinkScorer } from './link-scorer.js';
import { meanOf, type Reader } from './reading.js';

/** A target, a page one link from one, a page two links from one, and the rest. */
const BIN_FLOORS = [0.7, 0.35, 0.17, 0];
const MOST_LESSONS = 5000;

/** The classic form: naive Bayes on bins of Q. A link is worth the bins' mean Q, weighted by their probabilities. */
export const qBayes = (reader: Reader): LinkScorer<{ bayes: NaiveBayes; means: number[] }> => ({
  name: 'q-bayes',
  score(candidate, known) {
    if (!known?.bayes.used) return 1 / (1 + candidate.depth);
    return meanOf(reader.read(candidate).each, (reading) => {
      const chances = classChances(known.bayes, textFeatures(reading));
      return Math.min(
        1,
        chances.reduce((sum, chance, bin) => sum + chance * known.means[bin], 0),
      );
    });
  },
  learn(graph) {
    const values = futureRewards(webOf(graph));
    const pages = graph.pages.filter(({ links }) => links.length > 0).slice(-MOST_LESSONS);
    const bins = pages.map(({ index }) => BIN_FLOORS.findIndex((floor) => values[index] >= floor));
    const features = pages.map((page) => textFeatures(reader.read(page).best));
    const inBin = (bin: number): typeof pages => pages.filter((_, at) => bins[at] === bin);
    return {
      bayes: fitNaiveBayes(features, bins, BIN_FLOORS.length),
      means: BIN_FLOORS.map((_, bin) => meanOf(inBin(bin), ({ index }) => values[index])),
    };
  },
});

interface QFunction {
  readonly weights: Float32Array;
  /** Each weight's summed squared gradients, for AdaGrad. */
  readonly squares: Float32Array;
}

const PLACES = 2 ** 16;
const RATE = 0.15;
/** Of a constant, the model's opinions of anchor, context and address, and the linking page's odds. They have the first places. */
const STARTING_WEIGHTS = [-1.5, 1, 1.5, 1, 0.15];

function inputsOf(reader: Reader, candidate: Candidate): [places: number[], values: number[]] {
  const reading = reader.read(candidate).best;
  const { naming, contextOpinion, link } = reading;
  const words = textFeatures(reading);
  const opinions = [1, naming.opinion, contextOpinion, naming.spellingOpinion, logit(link.relevance)];
  return [
    [...opinions.keys(), ...words.map((word) => opinions.length + (word % (PLACES - opinions.length)))],
    [...opinions, ...words.map(() => 1 / Math.sqrt(words.length))],
  ];
}

const valueOf = (weights: ArrayLike<number>, [places, values]: [number[], number[]]): number =>
  sigmoid(places.reduce((sum, place, at) => sum + (weights[place] ?? 0) * values[at], 0));

/** Fitted Q by regression, with replay. It starts from the topic model's opinion, so it need not stumble on a target first. */
export const qLearning = (reader: Reader): LinkScorer<QFunction> => ({
  name: 'q-learning',
  score: (candidate, known) => valueOf(known?.weights ?? STARTING_WEIGHTS, inputsOf(reader, candidate)),
  learn(graph, earlier) {
    const known = earlier ?? { weights: new Float32Array(PLACES), squares: new Float32Array(PLACES).fill(0.1) };
    if (!earlier) known.weights.set(STARTING_WEIGHTS);
    const targets = futureRewards(webOf(graph));
    for (const page of replay(graph)) {
      const inputs = inputsOf(reader, page);
      const error = targets[page.index] - valueOf(known.weights, inputs);
      inputs[0].forEach((place, at) => {
        const gradient = error * inputs[1][at];
        known.weights[place] += (RATE * gradient) / Math.sqrt((known.squares[place] += gradient ** 2));
      });
    }
    return known;
  },
});
