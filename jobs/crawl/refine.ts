/**
 * A model made from a description learns its subject from a crawl's first pages. The same capture gives the same model,
 * so a replay agrees with its crawl.
 */
import { decodeModel, encodeModel } from '../../store/model-file.js';
import { cleaning, slice } from '../../topology.js';
import { eachInput } from '../input/each-input.js';
import { readSources } from '../input/inputs.js';
import type { Topic } from '../settings/topic.js';

export interface RefineOptions {
  /** False keeps a model made from a description as it is. */
  readonly refine?: boolean;
}

/** A running crawl refines its model at each of these numbers of pages. No later page counts. */
const MILESTONES = [100, 300, 1000, 3000];

function originOf({ model, focus }: Topic): { descriptions?: string[]; refinedOn?: number } {
  return typeof model === 'string' || focus.minRelevance === 0 ? {} : decodeModel(model).origin;
}

/** How many pages a crawl must have for its topic to be refined again, once it has tried with some. */
export function nextMilestone(topic: Topic, tried = 0): number {
  const { descriptions, refinedOn = 0 } = originOf(topic);
  return (descriptions && MILESTONES.find((pages) => pages > Math.max(refinedOn, tried))) ?? Infinity;
}

/** Far cheaper than starting the threads that read them. */
async function hasVisits(dir: string, least: number): Promise<boolean> {
  let visits = 0;
  for await (const { visit } of readSources([dir])) if (visit.purpose !== 'robots' && ++visits >= least) return true;
  return false;
}

/** A better topic, unless the capture teaches nothing new. It keeps the fingerprint, so that the same `--about` means it. */
export async function refined(dir: string, topic: Topic, { refine = true }: RefineOptions): Promise<Topic | undefined> {
  if (!refine || nextMilestone(topic) === Infinity) return undefined;
  if (!(await hasVisits(dir, MILESTONES[0]))) return undefined;
  const { descriptions = [], refinedOn = 0 } = originOf(topic);
  const feedback = new (await import('../../learn/about-feedback.js')).Feedback(descriptions);
  const seen = new Set<string>();
  for await (const item of eachInput({ inputs: dir }, slice(cleaning, {}), ({ page }) => ({ page }))) {
    if (!('page' in item) || item.page.kind !== 'content' || seen.has(item.page.url)) continue;
    feedback.add(item.page);
    if (seen.add(item.page.url).size === MILESTONES.at(-1)) break;
  }
  const model = seen.size >= MILESTONES[0] && seen.size !== refinedOn ? feedback.model() : undefined;
  if (!model) return undefined;
  return { ...topic, model: encodeModel({ ...model, origin: { ...model.origin, refinedOn: seen.size } }) };
}
