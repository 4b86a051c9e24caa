import { stemmer } from 'stemmer';
import { segment } from '../page/chinese.js';
import { UNDETERMINED } from '../page/language.js';
import { readPlainText } from '../page/read.js';
import { Words } from '../page/words.js';
import { UsageError } from '../schemas/errors.js';
import { CATCH_ALL } from '../schemas/focus.js';
import type { FeatureSettings } from './features/fields.js';
import { bagOf } from './features/page-terms.js';
import { RELEVANT } from './judge.js';
import type { ModelParameters } from './model.js';
import { NO_NETWORK } from './network/network.js';

/** The fields' weights add up to 1, so a page's score is a mean of cosines. */
const FEATURES: FeatureSettings = {
  fields: { words: 0.7, introduction: 0.3 },
  chinese: true,
  textLength: 4000,
  dropStopWords: true,
  frequency: 'logarithmic',
};

/** The similarity at which a page is as likely relevant as not, and how fast the log odds rise with it. */
export const THRESHOLD = 0.045;
const STEEPNESS = 60;

const CHINESE_PARTICLE = /^[的和与及或等了是在之]$/;
const ENDINGS = ['', 's', 'e', 'es', 'y', 'ies', 'ed', 'ied', 'ing', 'al', 'ic', 'ical', 'ion', 'ions', 'ation'];
const LONGEST_ENDING = 6;

/**
 * The ways to write an English word that share its stem. Listing them here saves stemming every page. This is all of
 * Porter's algorithm, and not the index's few steps of it, since a page on migrating is about migration.
 */
function inflections(word: string): string[] {
  const roots = Array.from({ length: LONGEST_ENDING }, (_, cut) => word.slice(0, Math.max(3, word.length - cut)));
  const forms = roots.flatMap((root) => ENDINGS.map((ending) => root + ending));
  return [word, ...forms.filter((form) => stemmer(form) === stemmer(word))];
}

/** A description's language, and its unit vector by term. */
export function readDescription(description: string): { language: string; weights: [term: number, weight: number][] } {
  const page = readPlainText(description);
  const language = page.language === UNDETERMINED ? 'en' : page.language;
  const segmented = language === 'zh';
  const text = segmented ? segment(description) : description;
  const all = new Words(text, { segmented, dropStopWords: true }).all();
  const words = new Set(all.filter((word) => !CHINESE_PARTICLE.test(word)));
  if (words.size === 0) {
    throw new UsageError(`"${description}" has no word that tells a subject. Name the subject and its key terms.`);
  }
  const forms = [...words].flatMap((word) => (language === 'en' ? inflections(word) : word));
  const terms = forms.flatMap((form) => [...bagOf({ ...page, text: form }, FEATURES).terms]);
  return { language, weights: terms.map((term) => [term, 1 / Math.sqrt(words.size)]) };
}

/** The model in which a page's score is linear in its vector, and its log odds are `steepness` × (score − `threshold`). */
export function linearModel(
  base: Pick<ModelParameters, 'languages' | 'vocabulary' | 'origin'>,
  weights: Iterable<number>,
  threshold: number,
  steepness: number,
): ModelParameters {
  const rows = Float32Array.from([...weights, -threshold].flatMap((weight) => [weight, 0]));
  return {
    labels: [RELEVANT, CATCH_ALL],
    languages: base.languages,
    features: { ...FEATURES, chinese: base.languages.includes('zh') },
    vocabulary: base.vocabulary,
    network: NO_NETWORK,
    head: {
      kind: 'svm',
      hyperplanes: { classes: 2, terms: base.vocabulary.terms.length, concepts: 0, weights: rows },
      calibration: { scale: steepness, offsets: [0, 0] },
    },
    origin: base.origin,
  };
}

/** A model that needs no examples: a page is relevant as far as its words are like those of a description. */
export function describeTopic(descriptions: readonly string[]): ModelParameters {
  const read = descriptions.map(readDescription);
  const languages = [...new Set(read.map(({ language }) => language))];
  const weights = new Map(read.flatMap(({ weights }) => weights));
  const vocabulary = {
    terms: Uint32Array.from(weights.keys()),
    weights: new Float32Array(weights.size).fill(1),
    unknownWeight: 1,
  };
  return linearModel({ languages, vocabulary, origin: { descriptions } }, weights.values(), THRESHOLD, STEEPNESS);
}
