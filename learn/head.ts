import { calibrate, SCALE_PRIOR, type Calibration } from './calibration.js';
import { LinearMachine, type Hyperplanes, type Point } from './linear.js';
import { classProbabilities, type ClassificationRbm } from './network/classification-rbm.js';

/** The last step of a model, which turns a page's terms and concepts into a probability for each label. */
export type Head =
  | { readonly kind: 'svm'; readonly hyperplanes: Hyperplanes; readonly calibration: Calibration }
  | { readonly kind: 'rbm'; readonly rbm: ClassificationRbm; readonly calibration: Calibration };

/** The classification RBM's scores, on about the scale of an SVM's, so that both are calibrated alike. */
export const rbmScores = (rbm: ClassificationRbm, concepts: Float32Array): Float32Array =>
  classProbabilities(rbm, concepts).map((probability) => Math.log(probability + 1e-12) / SCALE_PRIOR.mean);

export function openHead(head: Head): (point: Point) => Float32Array {
  if (head.kind === 'rbm') return ({ concepts }) => calibrate(rbmScores(head.rbm, concepts), head.calibration);
  const machine = new LinearMachine(head.hyperplanes);
  return (point) => calibrate(machine.score(point), head.calibration);
}
