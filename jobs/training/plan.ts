import type { Selector } from '../../learn/features/selection.js';
import type { Head } from '../../learn/head.js';
import type { Device } from '../../learn/model.js';
import { PRESETS, type Preset, type Recipe } from '../../learn/presets.js';
import { below, seededRandom } from '../../learn/random.js';
import type { TrainingPlan } from '../../learn/train.js';
import { DowserError, UsageError } from '../../schemas/errors.js';
import { didYouMean } from '../../schemas/suggest.js';
import type { Page } from '../../schemas/page.js';
import { isCrawlFolder } from '../../store/folder.js';
import { readExamples, readPages, type Example } from '../input/examples.js';

/** What every job that learns from examples is told. */
export interface ExampleOptions {
  /** A folder with a subfolder a label, a table, or a crawl's folder, whose labels are used. */
  readonly examples: string;
  /** The same seed gives the same result. */
  readonly seed?: number;
  /** Is told of each example that is left out. */
  readonly warn?: (message: string) => void;
  /** Is told now and then what share of the work is done. */
  readonly onProgress?: (share: number) => void;
}

export interface RecipeOptions {
  readonly preset?: Preset;
  /** With `terms`: the SVM sees only that many terms, the best by this selector. */
  readonly select?: Selector;
  readonly terms?: number;
}

export interface TrainingOptions extends ExampleOptions, RecipeOptions {
  /** What decides on the paper's concepts: an SVM, or a classification RBM. */
  readonly head?: Head['kind'];
  /** Pages without labels: files, folders, WARC files, crawls' folders, or tables. */
  readonly unlabelled?: string | readonly string[];
  readonly device?: Device;
}

export const DEFAULT_SEED = 1;

/** More unlabelled pages than this add time and little else. With the cap on their length, it bounds memory too. */
const MOST_UNLABELLED = 5000;
const LONGEST_UNLABELLED = 200_000;

/** A uniform sample of the inputs' pages, kept in a reservoir as they pass. */
async function sampleUnlabelled(inputs: readonly string[], seed: number): Promise<Page[]> {
  const random = seededRandom(seed);
  const sample: Page[] = [];
  let seen = 0;
  for await (const page of readPages(inputs)) {
    if (page.text === '' || page.text.length > LONGEST_UNLABELLED) continue;
    const slot = ++seen <= MOST_UNLABELLED ? sample.length : below(seen, random);
    if (slot < MOST_UNLABELLED) sample[slot] = page;
  }
  if (inputs.length > 0 && seen === 0) throw new DowserError(`${inputs.join(', ')} holds no page with text.`);
  return sample;
}

/** The `presumed` examples have no one's word for their labels. They are for training on, never for testing. */
export async function examplesFor({
  examples,
  warn,
}: ExampleOptions): Promise<{ examples: Example[]; presumed: Example[] }> {
  if (isCrawlFolder(examples)) return (await import('../labelling/examples.js')).examplesIn(examples);
  return { examples: await readExamples(examples, warn), presumed: [] };
}

export function recipeFor({ preset = 'default', select, terms }: RecipeOptions): Recipe {
  if (!Object.hasOwn(PRESETS, preset))
    throw new UsageError(
      `There is no preset "${preset}". Use default or paper.${didYouMean(preset, Object.keys(PRESETS))}`,
    );
  if ((select === undefined) !== (terms === undefined)) throw new UsageError('Give --select and --terms together.');
  if (select && preset === 'paper')
    throw new UsageError('--select needs the default preset, whose SVM sees the terms.');
  const recipe = PRESETS[preset];
  return select && terms ? { ...recipe, svm: { ...recipe.svm, selection: { selector: select, terms } } } : recipe;
}

/** Checks the options, and reads the unlabelled pages. */
export async function planTraining(options: TrainingOptions): Promise<TrainingPlan> {
  const { head = 'svm', seed = DEFAULT_SEED, device = 'auto' } = options;
  const recipe = recipeFor(options);
  if (head === 'rbm' && options.preset !== 'paper') throw new UsageError('--head rbm needs --preset paper.');
  return {
    recipe,
    head,
    unlabelled: await sampleUnlabelled([options.unlabelled ?? []].flat(), seed),
    seed,
    device,
    onProgress: options.onProgress,
  };
}
