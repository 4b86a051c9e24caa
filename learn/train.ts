import { UNDETERMINED } from '../page/language.js';
import { DowserError } from '../schemas/errors.js';
import type { Page } from '../schemas/page.js';
import { fitCalibration } from './calibration.js';
import { bagOf, type FeatureSettings } from './features/fields.js';
import { vectorizer } from './features/vectorizer.js';
import { buildVocabulary } from './features/vocabulary.js';
import type { LinearMachine } from './linear.js';
import type { ModelParameters } from './model.js';
import { NO_NETWORK, type Training } from './network/index.js';
import { trainSvm } from './svm.js';

export interface LabelledPage {
  readonly label: string;
  readonly page: Page;
}

const FEATURES: FeatureSettings = {
  fields: {
    words: 0.8,
    pairs: 0.6,
    characters: 0.8,
    title: 0.6,
    opening: 0.6,
    headings: 0.5,
    anchors: 0.5,
    'link addresses': 0.4,
    'address words': 0.3,
    'address characters': 0.6,
    'address shape': 0.5,
    shape: 0.4,
  },
  textLength: 6000,
  dropStopWords: false,
  frequency: 'logarithmic',
};
const FOLDS = 5;

export function trainModel(examples: readonly LabelledPage[], { random }: Training): ModelParameters {
  const names = [...new Set(examples.map(({ label }) => label))].sort();
  if (names.length < 2) throw new DowserError(`All the examples are labelled "${names[0]}". Add a second label.`);
  const labels = examples.map(({ label }) => names.indexOf(label));
  const bags = examples.map(({ page }) => bagOf(page, FEATURES));
  const vocabulary = buildVocabulary(bags, 150_000);
  const points = bags.map(vectorizer(vocabulary, FEATURES)).map((vector) => ({ vector, concepts: new Float32Array() }));
  const sizes = names.map((_, label) => labels.filter((other) => other === label).length);
  const fit = (kept: number[]): LinearMachine =>
    trainSvm(
      {
        points: kept.map((at) => points[at]),
        labels: kept.map((at) => labels[at]),
        costs: kept.map((at) => labels.length / names.length / sizes[labels[at]]),
        classes: names.length,
        terms: vocabulary.terms.length,
      },
      random,
    );
  const all = [...labels.keys()];
  const scores: Float32Array[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const machine = fit(all.filter((at) => at % FOLDS !== fold));
    for (const at of all) if (at % FOLDS === fold) scores[at] = machine.score(points[at]).slice();
  }
  const languages = new Set(examples.map(({ page }) => (page.language === UNDETERMINED ? 'en' : page.language)));
  return {
    labels: names,
    languages: [...languages].sort(),
    features: FEATURES,
    vocabulary,
    network: NO_NETWORK,
    hyperplanes: fit(all).hyperplanes(),
    calibration: fitCalibration(scores, labels, names.length),
    origin: { examples: examples.length },
  };
}
