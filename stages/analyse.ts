import { tap } from 'rxjs';
import { Analyse } from '../frontier/analyse.js';
import { Bulletin } from '../frontier/bulletin.js';
import type { Forgotten } from '../frontier/forget.js';
import type { Plan } from '../frontier/strategies/strategy.js';
import type { Stage } from '../schemas/stage.js';
import type { Scored } from '../schemas/topics.js';
import type { Shelf } from '../store/shelf.js';

const SAVE_MS = 60_000;

/** Learns from every host's scored pages, and posts any new advice at each commit. Pages pass on as they came. */
export function analyse(
  plan: Plan,
  shelf: Shelf,
  forgotten: readonly Forgotten[] = [],
): { stage: Stage<Scored, Scored>; commit(): Promise<void>; close(): Promise<void> } {
  const bulletin = new Bulletin(shelf);
  const analysis = new Analyse(plan, bulletin.read('analysis'));
  for (const pages of forgotten) analysis.forget(pages);
  let isPosted = true;
  let savedAt = forgotten.length > 0 ? -Infinity : performance.now();

  async function save(): Promise<void> {
    savedAt = performance.now();
    if (analysis.hasNews) await bulletin.post('analysis', analysis.save());
  }
  return {
    stage: tap((batch) => {
      if (analysis.learn(batch)) isPosted = false;
    }),
    async commit() {
      if (performance.now() - savedAt > SAVE_MS) await save();
      if (isPosted) return;
      isPosted = true;
      await bulletin.post('advice', analysis.advice);
    },
    close: save,
  };
}
