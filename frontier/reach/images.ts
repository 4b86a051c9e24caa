import { isOutcome } from '../../schemas/topics.js';
import type { Ledger } from '../ledger.js';
import type { Scout } from '../scout.js';

const MAX_IMAGES_A_PAGE = 50;

/** Wants each relevant page's images as much as the page itself was worth. */
export const imageScout = (ledger: Ledger): Scout => ({
  see(item) {
    if (isOutcome(item)) return;
    const { visit, judgement, images } = item;
    for (const url of [...new Set(images)].slice(0, MAX_IMAGES_A_PAGE))
      ledger.want({
        url,
        origin: 'image',
        purpose: 'image',
        from: visit.url,
        depth: visit.depth,
        worth: judgement.relevance,
      });
  },
});
