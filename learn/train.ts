import { DowserError } from '../schemas/errors.js';
import { CATCH_ALL } from '../schemas/focus.js';
import type { Page } from '../schemas/page.js';
import { labelsOf, readCorpus, type Corpus, type LabelledPage } from './corpus.js';
import { isAddressField } from './features/fields.js';
import { makeFolds } from './folds.js';
import { rbmHead, svmHead } from './head-training.js';
import type { Head } from './head.js';
import { linksByLabel } from './links/example-links.js';
import type { Device, ModelParameters } from './model.js';
import { phase } from './network/index.js';
import { fromPositives } from './positive-only.js';
import type { Recipe } from './presets.js';
import { seededRandom } from './random.js';
import { selfTrain, withGuesses } from './self-training.js';
import { GROUPS, SvmTrainer } from './svm-trainer.js';
import { termsByLabel } from './topic-terms.js';

export interface TrainingPlan {
  readonly recipe: Recipe;
  readonly head: Head['kind'];
  readonly unlabelled: readonly Page[];
  readonly seed: number;
  readonly device: Device;
  /** Called now and then with the share of the work that is done. */
  readonly onProgress?: (share: number) => void;
}

export interface TrainedModel extends ModelParameters {
  /** `examples` and `unlabelled` count the pages that were learned from. */
  readonly origin: ModelParameters['origin'] & { readonly examples: number; readonly unlabelled: number };
}

const LEAST_POSITIVES = 3;
const LEAST_UNLABELLED = 20;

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

/** Learns a model from labelled pages. The same pages and plan give the same model on the same device. */
export async function trainModel(examples: readonly LabelledPage[], plan: TrainingPlan): Promise<TrainedModel> {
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
      terms: termsByLabel(examples),
      links: linksByLabel(examples),
      svm: { ...recipe.svm, emphasis: Object.fromEntries(GROUPS.map((group, at) => [group, emphasis[at]])) },
    },
  };
}
