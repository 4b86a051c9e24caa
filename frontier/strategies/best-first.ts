import type { LinkScorer } from './link-scorer.js';

/** The most relevant linking page counts for half, and each further one half as much as the one before. */
export const byRelevance: LinkScorer = {
  name: 'relevance',
  score: ({ links }) => links.reduce((sum, { relevance }, rank) => sum + relevance / 2 ** (rank + 1), 0),
};
