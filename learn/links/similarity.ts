/** How like a text is to a topic. Each gives a number from 0 to 1. */

/** Each word of a text with its count, or each word of a topic with its weight. */
export type Weighted = ReadonlyMap<number, number>;

const K1 = 1.2;
const B = 0.75;

function sum(words: Weighted, valueOf: (value: number, word: number) => number): number {
  let total = 0;
  for (const [word, value] of words) total += valueOf(value, word);
  return total;
}

export function cosine(topic: Weighted, text: Weighted): number {
  const lengths = sum(topic, (weight) => weight ** 2) * sum(text, (count) => count ** 2);
  return sum(topic, (weight, word) => weight * (text.get(word) ?? 0)) / Math.sqrt(lengths || 1);
}

export function jaccard(topic: Weighted, text: Weighted): number {
  const shared = sum(topic, (_, word) => Number(text.has(word)));
  return shared / (topic.size + text.size - shared || 1);
}

/** As a share of the most that a text can score. The topic's weights stand in for inverse document frequencies. */
export function bm25(topic: Weighted, text: Weighted, usualLength: number): number {
  const damping = K1 * (1 - B + (B * sum(text, (count) => count)) / usualLength);
  const saturated = (count = 0): number => count / (count + damping);
  return sum(topic, (weight, word) => weight * saturated(text.get(word))) / (sum(topic, (weight) => weight) || 1);
}
