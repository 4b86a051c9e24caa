import type { Focus } from '../../schemas/focus.js';
import { fieldOf, type FeatureSettings, type Field } from '../features/fields.js';
import type { Place } from '../features/shape.js';
import { TermCounter } from '../features/terms.js';
import { vectorizer, type Vectorizer } from '../features/vectorizer.js';
import type { ModelParameters } from '../model.js';
import { ExampleCounts, type ExampleLinks } from './example-links.js';
import { squash } from './logistic.js';
import { WordTable } from './word-table.js';
import { WORD_MASK } from './words.js';

/** The fields in which a link's words would stand, if they were the words of its target. */
const WORD_FIELDS = new Set<Field>(['words', 'characters', 'headings', 'opening', 'introduction']);
/** The word that is this far down the list of the most telling has a weight of 1. */
const TELLING_RANK = 10;
const KEY_WORDS = 50;
/** Puts an opinion on about the scale of log odds. */
const OPINION_SCALE = 17;
/** The inverse document frequency that a word is taken to have if the model has not met it. */
export const RARE = 6;

/** For each term, the log odds that it adds in favour of the topic. */
function weightsFor({ head, labels, vocabulary }: ModelParameters, focus: Focus): Float32Array {
  const weights = new Float32Array(vocabulary.terms.length);
  const inside = focus.labels.length;
  if (head.kind !== 'svm' || inside === labels.length) return weights;
  const { hyperplanes, calibration } = head;
  labels.forEach((name, label) => {
    const share = calibration.scale / (focus.labels.includes(name) ? inside : inside - labels.length);
    for (let term = 0; term < hyperplanes.terms; term++)
      weights[term] += share * hyperplanes.weights[term * labels.length + label];
  });
  return weights;
}

/** What a topic model knows that bears on links. With no model, it has no opinion of anything. */
export class Guide {
  readonly relevant = new ExampleCounts([]);
  readonly others = new ExampleCounts([]);
  readonly knowsRarities: boolean = false;
  /** The most telling words, with their weights. */
  readonly keyWords: ReadonlyMap<number, number> = new Map();
  readonly #weights = new WordTable(0);
  readonly #rarities = new WordTable(0);
  /** What makes a weight of 1. */
  readonly #unit: number = Infinity;
  readonly #spelling?: { fields: FeatureSettings['fields']; weigh: Vectorizer; weights: Float32Array };

  constructor(model?: { readonly parameters: ModelParameters; readonly focus: Focus }) {
    if (!model) return;
    const { parameters, focus } = model;
    const { vocabulary, features, origin } = parameters;
    const weights = weightsFor(parameters, focus);
    const isTrained = origin.descriptions === undefined;
    const { terms } = vocabulary;
    const words = terms.filter((term) => WORD_FIELDS.has(fieldOf(term))).length;
    [this.#weights, this.#rarities] = [new WordTable(words), new WordTable(words)];
    for (let column = 0; column < terms.length; column++) {
      const field = fieldOf(terms[column]);
      if (!WORD_FIELDS.has(field)) continue;
      const word = terms[column] & WORD_MASK;
      const rarity = vocabulary.weights[column];
      this.#weights.add(word, weights[column] * rarity * features.fields[field]!);
      if (field !== 'words' || !isTrained) continue;
      // A word may be in the Chinese vocabulary too.
      this.#rarities.add(word, rarity - this.#rarities.get(word));
      this.knowsRarities = true;
    }
    const best = this.#weights.best(KEY_WORDS);
    this.#unit = best[Math.min(TELLING_RANK, best.length) - 1]?.[1] ?? Infinity;
    this.keyWords = new Map(best.map(([word, weight]) => [word, weight / this.#unit]));

    const examples = Object.entries((origin.links ?? {}) as Record<string, ExampleLinks>);
    const counted = (inside: boolean): ExampleCounts =>
      new ExampleCounts(
        examples.filter(([label]) => focus.labels.includes(label) === inside).map(([, links]) => links),
      );
    [this.relevant, this.others] = [counted(true), counted(false)];

    if (features.fields.headline)
      this.#spelling = { fields: features.fields, weigh: vectorizer(vocabulary, features), weights };
  }

  /** Above 0 for the topic, and below against. The most telling words have about 1. */
  weightOf(word: number): number {
    return this.#weights.get(word) / this.#unit;
  }

  /** A word's inverse document frequency, or 0 if the model has not met it. */
  rarityOf(word: number): number {
    return this.#rarities.get(word);
  }

  /** As a cosine with the model's weights, damped for a text of few words. */
  opinionOf(words: readonly number[]): number {
    let sum = 0;
    let squares = (RARE - 1) ** 2;
    for (let at = 0; at < words.length; at++) {
      const rarity = this.rarityOf(words[at]) || RARE - 1;
      sum += this.weightOf(words[at]);
      squares += rarity * rarity;
    }
    return squash((OPINION_SCALE * sum) / Math.sqrt(squares));
  }

  /** The log odds that the model would draw from the letters of a page's address and title. */
  judgeSpelling({ path, steps }: Place, title: string): number {
    if (!this.#spelling) return 0;
    const { fields, weigh, weights } = this.#spelling;
    const counter = new TermCounter(false, fields);
    counter.countCharacters('headline', counter.verbatim(`^${title.slice(0, 60).toLowerCase()}$`), 3, 4);
    counter.countWords('address words', counter.words(path));
    counter.countCharacters('address letters', counter.verbatim(`${path}$`), 3, 4);
    counter.countCharacters('address name', counter.verbatim(`/${steps.at(-1) ?? ''}$`), 2, 4);
    const { indices, values } = weigh(counter.bag());
    let odds = 0;
    for (let at = 0; at < indices.length; at++) odds += weights[indices[at]] * values[at];
    return odds;
  }
}
