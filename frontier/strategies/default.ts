/** The default strategy: a URL is worth the chance that it is relevant, or else leads to many that are. */
import { hubs, linkingPages } from './clues/hubs.js';
import { examples, linkText } from './clues/model.js';
import { place } from './clues/place.js';
import { experience, mentions } from './clues/words.js';
import { either } from './compose.js';
import { gateways } from './gateways.js';
import type { LinkScorer } from './link-scorer.js';
import { predictor, type Clue, type Priors } from './predictor.js';
import type { Reader } from './reading.js';

export const cluesFor = (reader: Reader): Clue[] => [
  linkingPages,
  linkText,
  examples,
  hubs(reader),
  mentions,
  experience,
  place,
];

export const PRIORS: Priors = {
  bias: [-3.7, 1],
  'mean relevance': [-1.4, 0.06],
  'other links': [0.3, 0.06],
  anchor: [-0.3, 0.06],
  context: [1.7, 0.06],
  'key word': [2.3, 0.06],
  spelling: [1.1, 0.06],
  rarity: [0.4, 0.06],
  unknown: [0.7, 0.06],
  'in relevant examples': [0.7, 0.06],
  'in other examples': [-1.1, 0.06],
  'words in examples': [0.6, 0.06],
  'mean yield': [1, 0.06],
  'best yield': [0.2, 0.06],
  list: [1, 0.06],
  mentioned: [0.4, 0.06],
  'dwelt on': [0.4, 0.06],
  'tried anchor': [0.9, 0.06],
  'tried context': [0.7, 0.06],
  'tried endings': [1, 0.06],
  'part of a relevant page': [-2.2, 1],
  steps: [0, 0.3],
  file: [-0.5, 0.3],
};

export const defaultStrategy = (reader: Reader): LinkScorer =>
  either('default', [predictor(reader, cluesFor(reader), PRIORS), gateways(reader)]);
