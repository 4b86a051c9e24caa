import { UNDETERMINED } from '../page/language.js';
import { DowserError } from '../schemas/errors.js';
import { CATCH_ALL } from '../schemas/focus.js';
import type { Page, SparseVector } from '../schemas/page.js';
import { isAddressTerm, type FeatureSettings } from './features/fields.js';
import { bagOf } from './features/page-terms.js';
import { vectorizer } from './features/vectorizer.js';
import { buildVocabulary, type Vocabulary } from './features/vocabulary.js';
import { isWithin } from './judge.js';
import type { Recipe } from './presets.js';

export interface LabelledPage {
  readonly label: string;
  readonly page: Page;
}

/** Pages as vectors over a vocabulary that was made from them. */
export interface Corpus {
  readonly languages: readonly string[];
  readonly features: FeatureSettings;
  readonly vocabulary: Vocabulary;
  /** How many of the first columns the network reads. */
  readonly visible: number;
  /** Whether the pages' addresses are among their terms. */
  readonly addressed: boolean;
  readonly examples: readonly SparseVector[];
  readonly unlabelled: readonly SparseVector[];
}

/** A language is covered by this many examples of the subjects, or by this share of one subject's. */
const COVERING = { pages: 20, share: 0.1 };
/** Addresses are read if this share of every label's pages has one. Otherwise having one would give the label away. */
const ADDRESSED_SHARE = 0.8;

export const labelsOf = (examples: readonly LabelledPage[]): string[] =>
  [...new Set(examples.map(({ label }) => label))].sort();

const shareOf = (pages: readonly Page[], test: (page: Page) => boolean): number =>
  pages.filter(test).length / pages.length;

function coveredLanguages(byLabel: readonly (readonly Page[])[]): string[] {
  const pages = byLabel.flat();
  const languages = [...new Set(pages.map(({ language }) => language))].filter((language) => {
    const isIn = (page: Page): boolean => page.language === language;
    const covered =
      pages.filter(isIn).length >= COVERING.pages || byLabel.some((own) => shareOf(own, isIn) >= COVERING.share);
    return covered && language !== UNDETERMINED;
  });
  return languages.length > 0 ? languages.sort() : ['en'];
}

/** Unlabelled pages in a language that the examples do not cover are left out. */
export function readCorpus(examples: readonly LabelledPage[], unlabelled: readonly Page[], recipe: Recipe): Corpus {
  const names = labelsOf(examples);
  const byLabel = names.map((name) => examples.filter(({ label }) => label === name).map(({ page }) => page));
  const languages = coveredLanguages(byLabel.filter((_, label) => !isWithin(names[label], CATCH_ALL)));
  const usable = unlabelled.filter(({ language }) => language === UNDETERMINED || languages.includes(language));
  // With one label, the unlabelled pages stand for the second.
  const classes = byLabel.length > 1 ? byLabel : [...byLabel, usable];
  const features = { ...recipe.features, chinese: languages.includes('zh') };
  const addressed = classes.every((pages) => shareOf(pages, ({ url }) => url !== '') >= ADDRESSED_SHARE);
  const bags = [...examples.map(({ page }) => page), ...usable].map((page) =>
    bagOf(addressed ? page : { ...page, url: '' }, features),
  );
  const { vocabulary, visible } = buildVocabulary(bags, recipe.vocabulary);
  if (visible === 0) throw new DowserError('The examples hold no words to learn from. Give pages that have text.');
  const vectors = bags.map(vectorizer(vocabulary, features));
  return {
    languages,
    features,
    vocabulary,
    visible,
    addressed: vocabulary.terms.some(isAddressTerm),
    examples: vectors.slice(0, examples.length),
    unlabelled: vectors.slice(examples.length),
  };
}
