/** An evaluation's figures as rows of text under a header, for the terminal and the HTML report alike. */
import type { Evaluation } from '../../learn/evaluation/evaluate.js';
import type { Summary } from '../../learn/evaluation/metrics.js';

export type Table = readonly (readonly string[])[];

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const protocolOf = ({ examples, trainedOn, splits }: Evaluation): string =>
  `Trained on ${trainedOn.toLocaleString('en')} of ${examples.toLocaleString('en')} examples and tested on the rest, ` +
  `in ${splits.length} ${splits.length === 1 ? 'split' : 'splits'}.`;

export const verdictOf = ({
  accuracy,
  accuracyDeviation,
  splits,
  calibrationError,
  trainingSeconds,
}: Evaluation): string =>
  `Accuracy ${percent(accuracy)}${splits.length > 1 ? ` (standard deviation ${percent(accuracyDeviation)})` : ''}. ` +
  `Calibration error ${calibrationError.toFixed(3)}. Training took ${trainingSeconds.toFixed(1)} s a split.`;

/** The model, and then the baselines. */
export const contendersOf = (evaluation: Evaluation): (Summary & { name: string })[] => [
  { name: `${evaluation.preset} model`, accuracy: evaluation.accuracy, macroF1: evaluation.macroF1 },
  ...evaluation.baselines,
];

export const classifierTable = (evaluation: Evaluation): Table => [
  ['classifier', 'accuracy', 'macro-F1'],
  ...contendersOf(evaluation).map(({ name, accuracy, macroF1 }) => [name, percent(accuracy), macroF1.toFixed(3)]),
];

export const classTable = ({ classes }: Evaluation): Table => [
  ['label', 'tested', 'precision', 'recall', 'F1', 'CPU µs a page'],
  ...classes.map(({ label, pages, precision, recall, f1, microseconds }) => [
    label,
    String(pages),
    percent(precision),
    percent(recall),
    f1.toFixed(3),
    microseconds.toFixed(0),
  ]),
];

export const confusionTable = ({ labels, confusion }: Evaluation): Table => [
  ['true \\ given', ...labels],
  ...confusion.map((row, label) => [labels[label], ...row.map(String)]),
];

export const languageTable = ({ labels, languages }: Evaluation): Table => [
  ['recall by language', ...languages.map(({ language }) => language)],
  ...labels.map((label) => [
    label,
    ...languages.map(({ recall }) => (Object.hasOwn(recall, label) ? percent(recall[label]) : '-')),
  ]),
  ['(all labels)', ...languages.map(({ accuracy }) => percent(accuracy))],
  ['(tested)', ...languages.map(({ pages }) => String(pages))],
];
