/** The strategies that learn nothing. */
import { sigmoid } from '../../learn/links/logistic.js';
import { blend } from './compose.js';
import type { LinkScorer } from './link-scorer.js';
import type { Reader } from './reading.js';

export const breadthFirst: LinkScorer = { name: 'breadth-first', score: ({ depth }) => 1 / (1 + depth) };

/** The most relevant linking page counts for half, and each further one half as much as the one before. */
export const byRelevance: LinkScorer = {
  name: 'linking pages',
  score: ({ links }) => links.reduce((sum, { relevance }, rank) => sum + relevance / 2 ** (rank + 1), 0),
};

/** The topic model's opinion of the links' anchors, of the text around them, and of the address. */
const byText = (reader: Reader): LinkScorer => ({
  name: 'link text',
  score(candidate) {
    const { anchorOpinion, contextOpinion, best } = reader.read(candidate);
    return sigmoid(anchorOpinion + contextOpinion + best.naming.spellingOpinion - 2);
  },
});

export const bestFirst = (reader: Reader): LinkScorer =>
  blend('best-first', [
    [byRelevance, 1],
    [byText(reader), 2],
  ]);

export const DEFAULT_TUNNEL_DEPTH = 12;
/** What is left of a trail's worth after each off-topic page. */
const DECAY = 0.5;
const TRAIL = 0.2;

/** Keeps a trail from a relevant page warm as it passes through off-topic ones. */
export const trail: LinkScorer = { name: 'trail', score: ({ distance }) => TRAIL * DECAY ** distance };

/** Drops what lies behind more than `depth` off-topic pages in a row. */
export const withinTunnel = (scorer: LinkScorer, depth: number): LinkScorer => ({
  name: scorer.name,
  score: (candidate, knowledge) => (candidate.distance > depth ? undefined : scorer.score(candidate, knowledge)),
  explain: scorer.explain?.bind(scorer),
  learn: scorer.learn?.bind(scorer),
});
