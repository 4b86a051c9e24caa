import { fitCalibration, fitScales, SCALE_PRIOR, type Calibration, type HeldOut } from './calibration.js';
import { fieldOf, FIELDS } from './features/fields.js';
import type { Selection } from './features/selection.js';
import type { Vocabulary } from './features/vocabulary.js';
import { conceptImportance, termImportance } from './importance.js';
import { balanced, type Lesson, type Trial } from './lesson.js';
import type { Hyperplanes, Point } from './linear.js';
import type { Random } from './random.js';
import { trainSvm } from './svm.js';

/** What the SVM sees of a page. */
export const GROUPS = [...FIELDS, 'concepts'] as const;
export type Group = (typeof GROUPS)[number];

/** A factor on the importance of each of `GROUPS`. */
export type Emphasis = readonly number[];

export interface SvmSettings {
  /** C, for an example of a class of average size. */
  readonly cost: number;
  /** The share of a term's importance that goes by how well it keeps to one class. */
  readonly purity: number;
  /** The emphasis that training starts from. It is 1 where none is given. */
  readonly emphasis: Readonly<Partial<Record<Group, number>>>;
  /** How many times cross-validation corrects the emphasis. */
  readonly corrections: number;
  readonly selection?: Selection;
}

/** What all fits of one lesson share. */
interface Prepared {
  readonly byTerm: Float32Array;
  /** The latest solution. From it, that of another emphasis takes a third of the passes. */
  readonly alphas: readonly Float32Array[];
}

const BIAS_IMPORTANCE = 0.3;
/** What is believed of a group's own scale, beyond the one that all groups share. */
const GROUP_PRIOR = { mean: 0, deviation: 2 };
const LARGEST_CORRECTION = 3;

/** Trains SVMs on one vocabulary's vectors, and judges them on pages that were held out. */
export class SvmTrainer {
  /** Each term's position in `GROUPS`. */
  readonly #groups: Uint8Array;
  readonly #settings: SvmSettings;
  readonly #random: Random;
  readonly #prepared = new WeakMap<Lesson, Prepared>();

  constructor({ terms }: Vocabulary, settings: SvmSettings, random: Random) {
    this.#groups = Uint8Array.from(terms, (term) => GROUPS.indexOf(fieldOf(term)));
    this.#settings = settings;
    this.#random = random;
  }

  fit(lesson: Lesson, emphasis: Emphasis): Hyperplanes {
    const terms = this.#groups.length;
    const { byTerm, alphas } = this.#prepared.get(lesson) ?? this.#prepare(lesson);
    const importance = new Float32Array(terms + lesson.points[0].concepts.length + 1);
    for (let term = 0; term < terms; term++) importance[term] = byTerm[term] * emphasis[this.#groups[term]];
    importance.fill(conceptImportance(lesson) * emphasis[FIELDS.length], terms).fill(BIAS_IMPORTANCE, -1);
    const costs = balanced(lesson).weights.map((weight) => weight * this.#settings.cost);
    return trainSvm({ ...lesson, costs, importance, alphas }, this.#random);
  }

  /**
   * The emphasis that suits these examples, with only the groups that are `wanted`. A logistic regression on held-out
   * pages finds the scale that each group's part of the scores should have had, and its emphasis moves in proportion.
   */
  chooseEmphasis(trials: readonly Trial[], wanted: (group: Group) => boolean): Emphasis {
    let emphasis = GROUPS.map((group) => (wanted(group) ? (this.#settings.emphasis[group] ?? 1) : 0));
    for (let round = 0; round < this.#settings.corrections && trials.length > 0; round++) {
      const priors = [SCALE_PRIOR, ...GROUPS.map(() => GROUP_PRIOR)];
      const [shared, ...own] = fitScales(this.#try(trials, emphasis), trials[0].lesson.classes, priors).scales;
      emphasis = emphasis.map((factor, group) => {
        const correction = 1 + own[group] / Math.max(shared, 1);
        return factor * Math.min(LARGEST_CORRECTION, Math.max(1 / LARGEST_CORRECTION, correction));
      });
    }
    return emphasis;
  }

  calibrate(trials: readonly Trial[], emphasis: Emphasis, classes: number): Calibration {
    return fitCalibration(this.#try(trials, emphasis), classes);
  }

  #prepare(lesson: Lesson): Prepared {
    const { purity, selection } = this.#settings;
    const alphas = lesson.points.map(() => new Float32Array(lesson.classes));
    const prepared = { byTerm: termImportance(lesson, this.#groups.length, purity, selection), alphas };
    this.#prepared.set(lesson, prepared);
    return prepared;
  }

  #try(trials: readonly Trial[], emphasis: Emphasis): HeldOut[] {
    return trials.flatMap(({ lesson, heldOut }) => {
      const hyperplanes = this.fit(lesson, emphasis);
      return heldOut.points.map((point, page) => ({
        scores: this.#itemize(hyperplanes, point),
        label: heldOut.labels[page],
      }));
    });
  }

  /** A row with the point's scores, and then one for each group with its part of them. */
  #itemize({ classes, terms, weights }: Hyperplanes, { vector: { indices, values }, concepts }: Point): Float32Array {
    const rows = new Float32Array((1 + GROUPS.length) * classes);
    rows.set(weights.subarray(-classes));
    const add = (group: number, column: number, value: number): void => {
      for (let label = 0; label < classes; label++) {
        const part = value * weights[column * classes + label];
        rows[label] += part;
        rows[(1 + group) * classes + label] += part;
      }
    };
    for (let at = 0; at < indices.length; at++) add(this.#groups[indices[at]], indices[at], values[at]);
    for (let concept = 0; concept < concepts.length; concept++) add(FIELDS.length, terms + concept, concepts[concept]);
    return rows;
  }
}
