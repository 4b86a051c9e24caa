import { tap } from 'rxjs';
import { Analyse } from '../frontier/analyse.js';
import { Bulletin } from '../frontier/bulletin.js';
import type { LinkScorer } from '../frontier/strategies/link-scorer.js';
import type { Stage } from '../schemas/stage.js';
import type { Scored } from '../schemas/topics.js';
import type { Shelf } from '../store/shelf.js';

const SAVE_MS = 60_000;

/** Learns from every host's scored pages, and posts its advice at each commit. Pages pass on as they came. */
export function analyse(
  scorer: LinkScorer,
  shelf: Shelf,
): { stage: Stage<Scored, Scored>; commit(): Promise<void>; close(): Promise<void> } {
  const bulletin = new Bulletin(shelf);
  const analysis = new Analyse(scorer, bulletin.read('analysis'));
  let [isAdvised, isSaved, savedAt] = [true, true, performance.now()];

  async function save(): Promise<void> {
    if (isSaved) return;
    [isSaved, savedAt] = [true, performance.now()];
    await bulletin.post('analysis', analysis.save());
  }
  return {
    stage: tap((batch) => {
      isSaved = false;
      if (analysis.learn(batch)) isAdvised = false;
    }),
    async commit() {
      if (performance.now() - savedAt > SAVE_MS) await save();
      if (isAdvised) return;
      isAdvised = true;
      await bulletin.post('advice', analysis.advice);
    },
    close: save,
  };
}
