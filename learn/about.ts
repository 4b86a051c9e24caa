import { stemmer } from 'stemmer';
import { UNDETERMINED } from '../page/language.js';
import { readPlainText } from '../page/read.js';
import { Words } from '../page/words.js';
import { UsageError } from '../schemas/errors.js';
import type { FeatureSettings } from './features/fields.js';
import { bagOf } from './features/page-terms.js';
import type { ModelParameters } from './model.js';
import { NO_NETWORK } from './network/network.js';

const FEATURES: FeatureSettings = {
  fields: { words: 1 },
  chinese: true,
  textLength: 8000,
  dropStopWords: true,
  frequency: 'raw',
};

/** The similarity at which a page is as likely relevant as not, and how fast the odds rise with it. */
const THRESHOLD = 0.08;
const STEEPNESS = 50;

const ENDINGS = ['', 's', 'e', 'es', 'y', 'ies', 'ed', 'ied', 'ing', 'al', 'ic', 'ical', 'ion', 'ions', 'ation'];
const LONGEST_ENDING = 6;

/** The ways to write an English word that share its stem. Listing them here saves stemming every page. */
function inflections(word: string): string[] {
  const roots = Array.from({ length: LONGEST_ENDING }, (_, cut) => word.slice(0, Math.max(3, word.length - cut)));
  const forms = roots.flatMap((root) => ENDINGS.map((ending) => root + ending));
  return [word, ...forms.filter((form) => stemmer(form) === stemmer(word))];
}

/** A description's language, and its unit vector by term. */
function readDescription(description: string): { language: string; weights: Map<number, number> } {
  const page = readPlainText(description);
  const language = page.language === UNDETERMINED ? 'en' : page.language;
  const distinct = bagOf(page, FEATURES).terms.length;
  if (distinct === 0) {
    throw new UsageError(`"${description}" has no word that tells a subject. Name the subject and its key terms.`);
  }
  const forms = language === 'en' ? new Words(description, { dropStopWords: true }).all().flatMap(inflections) : [];
  const { terms } = bagOf(
    { ...page, text: [description, ...new Set(forms)].join(' ') },
    { ...FEATURES, textLength: Infinity },
  );
  return { language, weights: new Map(Array.from(terms, (term) => [term, 1 / Math.sqrt(distinct)])) };
}

/** A model that needs no examples: a page is relevant as far as its words are like those of a description. */
export function describeTopic(descriptions: readonly string[]): ModelParameters {
  const read = descriptions.map(readDescription);
  const weights = new Map(read.flatMap(({ weights }) => [...weights]));
  return {
    labels: ['relevant', 'other'],
    languages: [...new Set(read.map(({ language }) => language))],
    features: { ...FEATURES, chinese: read.some(({ language }) => language === 'zh') },
    vocabulary: {
      terms: Uint32Array.from(weights.keys()),
      weights: new Float32Array(weights.size).fill(1),
      unknownWeight: 1,
    },
    network: NO_NETWORK,
    head: {
      kind: 'svm',
      hyperplanes: {
        classes: 2,
        terms: weights.size,
        concepts: 0,
        weights: Float32Array.from([...weights.values(), -THRESHOLD].flatMap((weight) => [weight, 0])),
      },
      calibration: { scale: STEEPNESS, offsets: [0, 0] },
    },
    origin: { descriptions },
  };
}
