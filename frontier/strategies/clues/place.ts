import { placeOf, type Place } from '../../../learn/features/shape.js';
import type { Clue } from '../predictor.js';
import { oncePerLink } from '../reading.js';

/** Whether an address lies below the folder of the page at `from`. */
function isWithinFolder(target: Place, from: string): boolean {
  const { host, steps, front } = placeOf(from);
  const folder = front || !steps.at(-1)?.includes('.') ? steps : steps.slice(0, -1);
  return (
    folder.length > 0 &&
    folder.length < target.steps.length &&
    target.host === host &&
    folder.every((step, at) => target.steps[at] === step)
  );
}

const standing = oncePerLink(({ naming: { place: target }, link }) => [
  target.steps.length > 1 && isWithinFolder(target, link.from) ? link.relevance : 0,
  Math.log1p(target.steps.length) - 1,
  Number(target.steps.at(-1)?.includes('.') ?? false),
]);

/** Where an address lies in its site. Whether a relevant page's own folder holds more of its kind depends on the topic. */
export const place: Clue<null> = {
  name: 'place in the site',
  measures: ['part of a relevant page', 'steps', 'file'],
  start: () => null,
  measure(values, _, { best }) {
    const figures = standing(best);
    for (let at = 0; at < figures.length; at++) values[at] = figures[at];
  },
};
