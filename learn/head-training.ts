/** Each function trains a head on the first trial's lesson, and calibrates it on the pages that the others hold out. */
import { fitCalibration } from './calibration.js';
import { rbmScores, type Head } from './head.js';
import type { Lesson, Trial } from './lesson.js';
import { trainClassificationRbm, type ClassificationRbm } from './network/index.js';
import type { Random } from './random.js';
import type { Emphasis, SvmTrainer } from './svm-trainer.js';

export function rbmHead([{ lesson }, ...trials]: readonly Trial[], random: Random): Head {
  const fit = ({ points, labels, classes }: Lesson): ClassificationRbm =>
    trainClassificationRbm(
      points.map(({ concepts }) => concepts),
      labels,
      classes,
      { random },
    );
  const heldOut = trials.flatMap(({ lesson, heldOut: { points, labels } }) => {
    const rbm = fit(lesson);
    return points.map(({ concepts }, page) => ({ scores: rbmScores(rbm, concepts), label: labels[page] }));
  });
  return { kind: 'rbm', rbm: fit(lesson), calibration: fitCalibration(heldOut, lesson.classes) };
}

export function svmHead([{ lesson }, ...trials]: readonly Trial[], emphasis: Emphasis, svm: SvmTrainer): Head {
  return {
    kind: 'svm',
    hyperplanes: svm.fit(lesson, emphasis),
    calibration: svm.calibrate(trials, emphasis, lesson.classes),
  };
}
