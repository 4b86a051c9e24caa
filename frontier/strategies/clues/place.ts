import { placeOf } from '../../../learn/features/shape.js';
import type { Clue } from '../predictor.js';
import { oncePerLink } from '../reading.js';

const standing = oncePerLink(({ place: target, link }) => {
  const source = placeOf(link.from);
  const folder = source.front || !source.steps.at(-1)?.includes('.') ? source.steps : source.steps.slice(0, -1);
  const isWithin =
    folder.length > 0 && target.host === source.host && folder.every((step, at) => target.steps[at] === step);
  const isLeaf = target.steps.at(-1)?.includes('.') ?? false;
  const part = isWithin && target.steps.length > folder.length ? link.relevance : 0;
  return [part, Math.log1p(target.steps.length) - 1, Number(isLeaf)];
});

/** Where an address lies in its site. Whether a relevant page's own folder holds more of its kind depends on the topic. */
export const place: Clue<null> = {
  name: 'place in the site',
  measures: ['part of a relevant page', 'steps', 'file'],
  start: () => null,
  measure: (_, [best]) => standing(best),
};
