import { DowserError } from '../schemas/errors.js';
import type { Page, SparseVector } from '../schemas/page.js';
import { fitCalibration } from './calibration.js';
import { labelsOf, readCorpus, type Corpus, type LabelledPage } from './corpus.js';
import { isAddressField } from './features/fields.js';
import { rbmScores, type Head } from './head.js';
import { lessonOf, withoutConcepts, type Lesson, type Trial } from './lesson.js';
import type { Hyperplanes, Point } from './linear.js';
import type { Device, ModelParameters } from './model.js';
import { openEncoder, phase, trainClassificationRbm } from './network/index.js';
import type { ClassificationRbm, Network, Training } from './network/index.js';
import { sortUnlabelled } from './positive-only.js';
import type { Recipe } from './presets.js';
import { seededRandom, type Random } from './random.js';
import { selfTrain, withGuesses } from './self-training.js';
import { pick, stratifiedFolds } from './splits.js';
import { GROUPS, SvmTrainer, type Emphasis } from './svm-trainer.js';

export interface TrainingPlan {
  readonly recipe: Recipe;
  readonly head: Head['kind'];
  readonly unlabelled: readonly Page[];
  readonly seed: number;
  readonly device: Device;
  /** Called now and then with the share of the work that is done. */
  readonly onProgress?: (share: number) => void;
}

/** Pages' vectors, with a class for each of the first `labels.length`. */
interface Material {
  readonly names: readonly string[];
  readonly vectors: readonly SparseVector[];
  readonly labels: readonly number[];
}

/** The pages as one fine-tuned network encodes them. */
interface Fold extends Trial {
  readonly network: Network;
  readonly unlabelled: readonly Point[];
}

const CATCH_ALL = 'other';
const FOLDS = 5;
const LEAST_POSITIVES = 3;
const LEAST_UNLABELLED = 20;

async function encodeAll(network: Network, vectors: readonly SparseVector[], device: Device): Promise<Point[]> {
  const encoder = await openEncoder(network, device);
  try {
    return (await encoder.encode(vectors)).map((concepts, page) => ({ vector: vectors[page], concepts }));
  } finally {
    encoder.close();
  }
}

function checkLabels(names: readonly string[], { examples, unlabelled }: Corpus): void {
  if (names.length > 1) return;
  const problem = `All the examples are labelled "${names[0]}".`;
  if (names[0] === CATCH_ALL)
    throw new DowserError(`${problem} Add examples of the subject, under a label of their own.`);
  if (examples.length < LEAST_POSITIVES || unlabelled.length < LEAST_UNLABELLED) {
    throw new DowserError(
      `${problem} Add pages on other subjects under the label "${CATCH_ALL}". Or give at least ${LEAST_POSITIVES} examples, ` +
        `and with --unlabelled at least ${LEAST_UNLABELLED} pages on all sorts of subjects in their language.`,
    );
  }
}

/** Makes a second class, and more of the first, out of the unlabelled pages. */
function fromPositives(name: string, corpus: Corpus, svm: SvmTrainer, random: Random): Material {
  const fit = (lesson: Lesson): Hyperplanes =>
    svm.fit(
      lesson,
      GROUPS.map(() => 1),
    );
  const { alike, unlike } = sortUnlabelled(
    corpus.examples.map(withoutConcepts),
    corpus.unlabelled.map(withoutConcepts),
    fit,
    random,
  );
  const positives = [...corpus.examples, ...pick(corpus.unlabelled, alike)];
  return {
    names: [name, CATCH_ALL],
    vectors: [...positives, ...pick(corpus.unlabelled, unlike)],
    labels: [...positives.map(() => 0), ...unlike.map(() => 1)],
  };
}

/** Fine-tunes the network on all the examples, and again for each fold without the examples that it holds out. */
async function makeFolds(
  pretrained: Network,
  { names, vectors, labels }: Material,
  recipe: Recipe,
  training: Training,
): Promise<Fold[]> {
  const needed = Math.ceil((recipe.heldOut * FOLDS) / labels.length);
  const splits = [
    { train: [...labels.keys()], test: [] },
    ...stratifiedFolds(labels, FOLDS, training.random).slice(0, needed),
  ];
  const folds: Fold[] = [];
  for (const [done, { train, test }] of splits.entries()) {
    const part = phase(training, done / splits.length, (done + 1) / splits.length);
    const network = await recipe.fineTune(pretrained, pick(vectors, train), pick(labels, train), part);
    const points = await encodeAll(network, vectors, training.device);
    const [lesson, heldOut] = [train, test].map((pages) =>
      lessonOf(pick(points, pages), pick(labels, pages), names.length),
    );
    folds.push({ network, lesson, heldOut, unlabelled: points.slice(labels.length) });
  }
  return folds;
}

function rbmHead([{ lesson }, ...trials]: readonly Trial[], random: Random): Head {
  const fit = ({ points, labels, classes }: Lesson): ClassificationRbm =>
    trainClassificationRbm(
      points.map(({ concepts }) => concepts),
      labels,
      classes,
      { random },
    );
  const heldOut = trials.flatMap(({ lesson, heldOut: { points, labels } }) => {
    const rbm = fit(lesson);
    return points.map(({ concepts }, page) => ({ scores: rbmScores(rbm, concepts), label: labels[page] }));
  });
  return { kind: 'rbm', rbm: fit(lesson), calibration: fitCalibration(heldOut, lesson.classes) };
}

function svmHead([{ lesson }, ...trials]: readonly Trial[], emphasis: Emphasis, svm: SvmTrainer): Head {
  return {
    kind: 'svm',
    hyperplanes: svm.fit(lesson, emphasis),
    calibration: svm.calibrate(trials, emphasis, lesson.classes),
  };
}

/** Learns a model from labelled pages. The same pages and plan give the same model on the same device. */
export async function trainModel(examples: readonly LabelledPage[], plan: TrainingPlan): Promise<ModelParameters> {
  const { recipe, seed, device, onProgress } = plan;
  const random = seededRandom(seed);
  const training = { random, device, onProgress };
  const names = labelsOf(examples);
  const corpus = readCorpus(examples, plan.unlabelled, recipe);
  checkLabels(names, corpus);
  const vectors = [...corpus.examples, ...corpus.unlabelled];
  const svm = new SvmTrainer(corpus.vocabulary, recipe.svm, random);
  const material =
    names.length > 1
      ? { names, vectors, labels: examples.map(({ label }) => names.indexOf(label)) }
      : fromPositives(names[0], corpus, svm, random);

  const pretrained = await recipe.pretrain(vectors, corpus.visible, phase(training, 0.1, 0.5));
  const folds = await makeFolds(pretrained, material, recipe, phase(training, 0.5, 0.8));
  const [whole, ...trials] = folds;
  const emphasis = svm.chooseEmphasis(trials, () => true);
  const guesses = selfTrain(whole.lesson, whole.unlabelled, (lesson) => svm.fit(lesson, emphasis), {
    rounds: recipe.selfTrainingRounds,
    catchAll: names.includes(CATCH_ALL) ? names.indexOf(CATCH_ALL) : undefined,
  });
  const taught = folds.map((fold) => ({ ...fold, lesson: withGuesses(fold.lesson, fold.unlabelled, guesses) }));
  onProgress?.(0.9);

  return {
    labels: material.names,
    languages: corpus.languages,
    features: corpus.features,
    vocabulary: corpus.vocabulary,
    network: whole.network,
    head: plan.head === 'rbm' ? rbmHead(taught, random) : svmHead(taught, emphasis, svm),
    ...(corpus.addressed && {
      headWithoutAddress: svmHead(
        taught,
        svm.chooseEmphasis(trials, (group) => !isAddressField(group)),
        svm,
      ),
    }),
    origin: {
      preset: recipe.name,
      seed,
      examples: examples.length,
      unlabelled: corpus.unlabelled.length,
      svm: { ...recipe.svm, emphasis: Object.fromEntries(GROUPS.map((group, at) => [group, emphasis[at]])) },
    },
  };
}
